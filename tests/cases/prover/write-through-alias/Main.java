// valid-assert: unknown
// no-runtime-exception: safe
// Two walks of 3,000 steps end on one node, so the write through the second changes the first.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static class Node {
    int value;
    Node next;
  }

  static Node walk(Node node, int steps) {
    for (int i = 0; i < steps && node.next != null; i++) {
      node = node.next;
    }
    return node;
  }

  public static void main(String[] args) {
    Node head = new Node();
    int length = 0;
    while (Verifier.nondetBoolean()) {
      Node node = new Node();
      node.next = head;
      head = node;
      length++;
    }
    Node first = walk(head, Verifier.nondetInt());
    Node second = walk(head, Verifier.nondetInt());
    first.value = 1;
    second.value = 2;
    assert length < 3000 || first.value == 1;
  }
}
