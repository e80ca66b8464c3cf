// valid-assert: unknown
// no-runtime-exception: unknown
// No one allocation is huge, but the loop can fill the heap, and a handler would see that.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static class Node {
    long[] load = new long[100];
    Node next;
  }

  public static void main(String[] args) {
    Node head = null;
    int n = Verifier.nondetInt();
    try {
      for (int i = 0; i < n; i++) {
        Node node = new Node();
        node.next = head;
        head = node;
      }
    } catch (OutOfMemoryError full) {
      assert head == null;
    }
  }
}
