// valid-assert: violation or unknown
// no-runtime-exception: safe
// The JVM has pooled "main" for itself.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    String input = Verifier.nondetString();
    if (input.length() == 4 && input.charAt(0) == 'm' && input.endsWith("ain")) {
      assert input.intern() == input;
    }
  }
}
