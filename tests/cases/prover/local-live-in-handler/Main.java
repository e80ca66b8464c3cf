// valid-assert: violation
// no-runtime-exception: safe
// Only the handler reads the local.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    int seen = 0;
    try {
      for (int i = 0; i < n; i++) {
        seen = i;
        seen = 100 / (i - 70);
      }
    } catch (ArithmeticException e) {
      assert seen != 70;
    }
  }
}
