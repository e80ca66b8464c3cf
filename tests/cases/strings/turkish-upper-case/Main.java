// valid-assert: violation
// no-runtime-exception: safe or unknown
// In Turkish, the capital of "i" is U+0130.

import java.util.Locale;
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    String s = Verifier.nondetString();
    if (s.equals("i")) {
      assert s.toUpperCase(Locale.forLanguageTag("tr")).equals("I");
    }
  }
}
