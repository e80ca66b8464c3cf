// valid-assert: unknown
// no-runtime-exception: unknown
// A proof that sums up a list of any length must not forget that it takes memory.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  Main next;

  public static void main(String[] args) {
    Main head = null;
    try {
      while (Verifier.nondetBoolean()) {
        Main node = new Main();
        node.next = head;
        head = node;
      }
    } catch (OutOfMemoryError full) {
      assert false;
    }
  }
}
