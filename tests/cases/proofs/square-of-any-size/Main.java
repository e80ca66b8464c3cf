// valid-assert: safe
// no-runtime-exception: safe
// Each row is as long as the square is high.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int size = Verifier.nondetInt();
    Verifier.assume(size >= 0);
    int[][] square = new int[size][size];
    for (int row = 0; row < size; row++) {
      for (int column = 0; column < size; column++) {
        square[row][column] = square[column][row] + 1;
      }
    }
  }
}
