// valid-assert: violation
// no-runtime-exception: safe
// Equal input strings are two objects.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    String first = Verifier.nondetString();
    String second = Verifier.nondetString();
    assert !first.equals(second) || first == second;
  }
}
