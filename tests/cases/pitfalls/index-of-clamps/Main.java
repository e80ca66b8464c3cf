// valid-assert: violation
// no-runtime-exception: safe
// A start past the end finds the empty string at the end.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    int start = Verifier.nondetInt();
    assert "abc".indexOf("", start) != 3 || start <= 3;
  }
}
