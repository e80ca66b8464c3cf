// valid-assert: safe
// no-runtime-exception: safe
// A step that is an input gives a product, wrap-around included.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int n = Verifier.nondetInt(), step = Verifier.nondetInt();
    Verifier.assume(n >= 0);
    int sum = 0;
    for (int i = 0; i < n; i++) {
      sum += step;
    }
    assert sum == n * step;
  }
}
