// valid-assert: violation
// no-runtime-exception: safe
// The cells become -0.0, which `==` takes for the 0.0 that was there.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    Verifier.assume(n > 2000 && n <= 1_000_000);
    float[] cells = new float[n];
    for (int i = 0; i < n; i++) {
      cells[i] = -0.0f;
    }
    assert 1 / cells[1999] > 0;
  }
}
