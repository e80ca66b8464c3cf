// valid-assert: safe
// no-runtime-exception: violation
// Character.toChars looks harmless, and rejects a negative number.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    Character.toChars(Verifier.nondetByte());
  }
}
