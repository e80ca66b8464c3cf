// valid-assert: violation
// no-runtime-exception: safe
// Three passed turns say nothing of a counter that strikes in turn 2,000.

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
      c = i == 2000 ? b : first;
    }
    assert b != c;
  }
}
