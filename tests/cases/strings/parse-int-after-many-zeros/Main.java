// valid-assert: violation
// no-runtime-exception: safe
// Leading zeros make a number as long as one likes.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    String s = Verifier.nondetString();
    try {
      assert Integer.parseInt(s) != -42 || s.length() < 40;
    } catch (NumberFormatException rejected) {
      assert rejected.getMessage().length() > s.length();
    }
  }
}
