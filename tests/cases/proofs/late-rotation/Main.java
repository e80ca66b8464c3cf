// valid-assert: safe
// no-runtime-exception: safe
// The assertion after the loop needs the ones inside it to have passed.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    float a = Verifier.nondetFloat(), b = Verifier.nondetFloat(), c = Verifier.nondetFloat();
    Verifier.assume(a != b && b != c && c != a);
    int n = Verifier.nondetInt();
    for (int i = 0; i < n; i++) {
      assert a != b;
      float first = a;
      a = b;
      b = c;
      c = first;
    }
    assert b != c;
  }
}
