// valid-assert: violation
// no-runtime-exception: safe
// From n = 65,537 on, the sum wraps around.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    Verifier.assume(n >= 0 && n <= 65_537);
    int sum = 0;
    for (int i = 0; i < n; i++) {
      sum += i;
    }
    assert sum >= 0;
  }
}
