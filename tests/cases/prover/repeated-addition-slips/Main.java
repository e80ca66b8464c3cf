// valid-assert: violation
// no-runtime-exception: safe
// The sum reaches this product only after three million turns.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int n = Verifier.nondetInt(), step = Verifier.nondetInt();
    Verifier.assume(n >= 0);
    int sum = 0;
    for (int i = 0; i < n; i++) {
      sum += step;
    }
    assert sum != 21_000_000 || step != 7;
  }
}
