// valid-assert: violation
// no-runtime-exception: safe
// The absolute value of one int is negative.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    assert Math.abs(Verifier.nondetInt()) >= 0;
  }
}
