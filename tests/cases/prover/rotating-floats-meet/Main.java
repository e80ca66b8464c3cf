// valid-assert: violation
// no-runtime-exception: safe
// Only neighbours differ at the start, so the third turn fails.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    float a = Verifier.nondetFloat(), b = Verifier.nondetFloat(), c = Verifier.nondetFloat();
    Verifier.assume(a != b && b != c);
    while (Verifier.nondetBoolean()) {
      assert a != b;
      float first = a;
      a = b;
      b = c;
      c = first;
    }
  }
}
