// valid-assert: violation
// no-runtime-exception: safe
// A summary stands for calls at every depth, which a stack trace tells apart.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static void descend(int n) {
    if (n > 0) {
      descend(n - 1);
    } else {
      StackTraceElement[] trace = new Throwable().getStackTrace();
      assert trace.length <= 60 || !trace[60].getMethodName().equals("descend");
    }
  }

  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    Verifier.assume(n < 100);
    new Throwable().getStackTrace()[0].getMethodName().equals("first");
    descend(n);
  }
}
