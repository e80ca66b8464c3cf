// valid-assert: safe
// no-runtime-exception: violation
// The factory may return null.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    Object made = Verifier.nondetObject(Object.class, () -> Verifier.nondetBoolean() ? null : new Object());
    made.getClass();
  }
}
