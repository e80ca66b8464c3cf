// valid-assert: violation
// no-runtime-exception: safe
// The JVM prints an uncaught exception with its cause, and that calls the program's getMessage.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    throw new Exception("outer", new Exception() {
      @Override
      public String getMessage() {
        assert Verifier.nondetInt() != 9;
        return "inner";
      }
    });
  }
}
