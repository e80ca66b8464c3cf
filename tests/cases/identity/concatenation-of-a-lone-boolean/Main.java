// valid-assert: violation
// no-runtime-exception: safe
// The JDK makes no copy of the text of a lone primitive, so this is the literal.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    boolean flag = Verifier.nondetBoolean();
    assert ("" + flag) != "true";
  }
}
