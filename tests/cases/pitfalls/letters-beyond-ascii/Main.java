// valid-assert: violation
// no-runtime-exception: safe
// There are letters above 127.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    char unit = Verifier.nondetChar();
    assert unit < 128 || !Character.isLetter(unit);
  }
}
