// valid-assert: violation
// no-runtime-exception: safe
// Each turn draws its own step, so the sum is no multiple of the last one.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int sum = 0, n = Verifier.nondetInt();
    for (int turns = 0; turns < n; turns++) {
      int step = Verifier.nondetInt();
      if (turns > 100 && step == 0) {
        assert sum == 0;
      }
      sum += step;
    }
  }
}
