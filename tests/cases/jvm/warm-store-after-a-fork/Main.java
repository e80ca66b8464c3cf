// valid-assert: violation
// no-runtime-exception: safe
// What one side of a branch writes into an array must not hide the old cell from the other side.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static void set(int[] cells, int value) {
    cells[cells.length - 1] = value;
  }

  public static void main(String[] args) {
    int[] small = new int[1];
    int[] paged = new int[5000];
    for (int turn = 0; turn < 5; turn++) {
      set(small, turn);
      set(paged, turn);
    }
    if (Verifier.nondetInt() * 31 != 0x5bd1e995) {
      set(small, 0);
      set(paged, 0);
    }
    assert small[0] == 0 || paged[4999] == 0;
  }
}
