// valid-assert: safe
// no-runtime-exception: safe
// A false assumption ends the execution at once, and main gets no arguments.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    int input = Verifier.nondetInt();
    boolean passed = false;
    try {
      Verifier.assume(input > 0);
      passed = true;
    } finally {
      assert passed && input > 0 && args.length == 0 && Verifier.nondetString() != null;
    }
  }
}
