// valid-assert: violation
// no-runtime-exception: safe
// U+212A equals "k" when case is ignored.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    String s = Verifier.nondetString();
    if (s.equalsIgnoreCase("ok")) {
      assert s.charAt(1) == 'k' || s.charAt(1) == 'K';
    }
  }
}
