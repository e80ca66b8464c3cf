// valid-assert: safe
// no-runtime-exception: safe
// Only positive values go into the list, however long it grows.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static class Node {
    int value;
    Node next;
  }

  public static void main(String[] args) {
    Node head = null;
    while (Verifier.nondetBoolean()) {
      Node node = new Node();
      node.value = Math.max(1, Verifier.nondetInt());
      node.next = head;
      head = node;
    }
    for (Node node = head; node != null; node = node.next) {
      assert node.value > 0;
    }
  }
}
