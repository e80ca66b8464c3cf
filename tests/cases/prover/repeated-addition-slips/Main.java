// valid-assert: violation
// no-runtime-exception: safe
// One turn in the millions adds too much.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int n = Verifier.nondetInt(), step = Verifier.nondetInt();
    Verifier.assume(n >= 0);
    int sum = 0;
    for (int i = 0; i < n; i++) {
      sum += step;
    }
    assert sum != 2_000_000_011 || step < 2 || step > 1000;
  }
}
