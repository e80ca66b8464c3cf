// valid-assert: violation
// no-runtime-exception: violation
// A handler runs after the exception has left the thread, so it does not undo that.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    Thread.setDefaultUncaughtExceptionHandler((thread, exception) -> {
      assert !(exception instanceof ArithmeticException);
    });
    System.out.println(1 / Verifier.nondetInt());
  }
}
