// valid-assert: violation
// no-runtime-exception: safe
// Only a string of several matches fails, and what follows the second is approximated.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    String s = Verifier.nondetString();
    Verifier.assume(s.length() > 4);
    assert s.replace("ab", "") != "";
  }
}
