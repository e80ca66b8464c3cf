// valid-assert: safe
// no-runtime-exception: violation
// The path of floorMod that throws is left out of its term, and still runs.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int divisor = Verifier.nondetInt();
    Math.floorMod(Verifier.nondetInt(), divisor);
    assert divisor != 0;
  }
}
