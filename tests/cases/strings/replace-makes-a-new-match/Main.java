// valid-assert: violation
// no-runtime-exception: safe
// Removing each "ab" from "aabbab" leaves one.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    String s = Verifier.nondetString();
    Verifier.assume(s.endsWith("ab"));
    assert !s.replace("ab", "").contains("ab");
  }
}
