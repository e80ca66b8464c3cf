// valid-assert: violation
// no-runtime-exception: safe
// Each cell gets an input of its own, so the cells differ.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    Verifier.assume(n > 100 && n <= 1_000_000);
    int[] cells = new int[n];
    for (int i = 0; i < n; i++) {
      cells[i] = Verifier.nondetInt();
    }
    assert cells[99] == cells[100];
  }
}
