// valid-assert: unknown
// no-runtime-exception: unknown
// reason: out_of_memory
// Whether the array fits depends on the heap.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    try {
      long[] block = new long[Verifier.nondetInt() & Integer.MAX_VALUE];
    } catch (OutOfMemoryError full) {
      assert false;
    }
  }
}
