// valid-assert: violation
// no-runtime-exception: safe
// Case mapping of a long string is approximated, which must allow for a sharp s.

import java.util.Locale;
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    String s = Verifier.nondetString();
    Verifier.assume(s.length() > 20);
    assert s.toUpperCase(Locale.ROOT).length() == s.length();
  }
}
