// valid-assert: safe
// no-runtime-exception: safe
// The sum of a counter has a closed form.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    Verifier.assume(n >= 0 && n <= 65_536);
    int sum = 0;
    for (int i = 0; i < n; i++) {
      sum += i;
    }
    assert sum >= 0;
  }
}
