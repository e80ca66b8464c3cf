// valid-assert: safe
// no-runtime-exception: unknown
// Row 900 is replaced by an empty one, which a square of 901 rows or more then indexes.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int size = Verifier.nondetInt();
    Verifier.assume(size >= 0);
    int[][] square = new int[size][size];
    for (int row = 0; row < size; row++) {
      if (row == 900) {
        square[row] = new int[0];
      }
    }
    for (int row = 0; row < size; row++) {
      square[row][0] = 1;
    }
  }
}
