// valid-assert: safe
// no-runtime-exception: safe
// Each edit is one term, whatever the length.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    String s = Verifier.nondetString();
    StringBuilder builder = new StringBuilder(s).reverse().insert(0, "<>");
    builder.setCharAt(1, '!');
    builder.deleteCharAt(0);
    assert builder.charAt(0) == '!' && builder.length() == s.length() + 1;
  }
}
