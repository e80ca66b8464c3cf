// valid-assert: safe
// no-runtime-exception: safe
// Three different floats take turns, which needs k-induction.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    float a = Verifier.nondetFloat(), b = Verifier.nondetFloat(), c = Verifier.nondetFloat();
    Verifier.assume(a != b && b != c && c != a);
    while (Verifier.nondetBoolean()) {
      assert a != b;
      float first = a;
      a = b;
      b = c;
      c = first;
    }
  }
}
