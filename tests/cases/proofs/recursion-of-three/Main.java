// valid-assert: safe
// no-runtime-exception: safe
// The result is a sum of multiples of both parameters, which a Horn solver finds.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static int cost(int n, int m) {
    if (n > 0) {
      return cost(n - 1, m) + 3;
    }
    return m > 0 ? cost(n, m - 1) + 5 : 0;
  }

  public static void main(String[] args) {
    int n = Verifier.nondetInt(), m = Verifier.nondetInt();
    Verifier.assume(n >= 0 && n <= 1000 && m >= 0 && m <= 1000);
    assert cost(n, m) == 3 * n + 5 * m;
  }
}
