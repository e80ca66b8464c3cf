// valid-assert: safe
// no-runtime-exception: safe
// Every float cell gets the same zero.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    Verifier.assume(n > 2000 && n <= 1_000_000);
    float[] cells = new float[n];
    for (int i = 0; i < n; i++) {
      cells[i] = 0.0f;
    }
    assert 1 / cells[1999] > 0;
  }
}
