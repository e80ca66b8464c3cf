// valid-assert: violation
// no-runtime-exception: safe
// The callee writes to its argument after a loop has folded it into a crowd.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static class Node {
    int value;
    Node next;
  }

  static void descend(Node node, int depth, int n) {
    if (depth == 70) {
      Node head = null;
      for (int i = 0; i < n; i++) {
        Node added = new Node();
        added.next = head;
        head = added;
      }
      node.value = 1;
    } else if (depth < n) {
      descend(node, depth + 1, n);
      assert node.value == 0;
    }
  }

  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    Verifier.assume(n < 100);
    descend(new Node(), 0, n);
  }
}
