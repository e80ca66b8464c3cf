// valid-assert: violation
// no-runtime-exception: safe
// The first cell of a long array is left out.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    Verifier.assume(n > 0 && n <= 1_000_000);
    int[] cells = new int[n];
    int value = 5;
    for (int i = n - 1; i >= n / 900_000; i--) {
      cells[i] = value;
      value += 3;
    }
    int k = Verifier.nondetInt();
    Verifier.assume(k >= 0 && k < n);
    assert cells[k] == 5 + 3 * (n - 1 - k);
  }
}
