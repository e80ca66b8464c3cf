// valid-assert: violation
// no-runtime-exception: safe
// An exception made in one call is seen with the frames of that call.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static void descend(int depth, int n) {
    if (depth == 70) assert new Throwable().getStackTrace()[1].getMethodName().equals("main");
    if (depth < n) descend(depth + 1, n);
  }

  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    Verifier.assume(n < 100);
    new Throwable().getStackTrace()[0].getMethodName().equals("first");
    descend(0, n);
  }
}
