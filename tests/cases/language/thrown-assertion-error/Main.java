// valid-assert: violation
// no-runtime-exception: safe
// An AssertionError that leaves the thread is a violation without any assert statement.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    if (Verifier.nondetInt() == 5) {
      throw new AssertionError();
    }
  }
}
