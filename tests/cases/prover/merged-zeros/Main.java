// valid-assert: violation
// no-runtime-exception: safe
// The two zeros are equal, but not the same constant.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    double zero = 0.0;
    for (int i = 0; i < n; i++) {
      if (i == 70) zero = -0.0;
    }
    assert 1 / zero > 0;
  }
}
