// valid-assert: unknown
// no-runtime-exception: unknown
// reason: out_of_memory
// No array is huge, but together they can fill the heap.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    int length = Verifier.nondetInt();
    Verifier.assume(length >= 0 && length <= 2_000_000);
    long[][] kept = new long[1000][];
    try {
      for (int i = 0; i < kept.length; i++) {
        kept[i] = new long[length];
      }
    } catch (OutOfMemoryError full) {
      assert false;
    }
  }
}
