// valid-assert: safe
// no-runtime-exception: safe
// Two inputs intern to one object exactly if they are equal.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    String first = Verifier.nondetString();
    String second = Verifier.nondetString();
    assert (first.intern() == second.intern()) == first.equals(second);
  }
}
