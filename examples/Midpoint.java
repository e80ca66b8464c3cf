import org.sosy_lab.sv_benchmarks.Verifier;

/** The midpoint of a binary search. The sum overflows, so the verdict is VIOLATION. */
public class Midpoint {
  static int midpoint(int low, int high) {
    return (low + high) / 2;
  }

  public static void main(String[] args) {
    int low = Verifier.nondetInt();
    int high = Verifier.nondetInt();
    Verifier.assume(0 <= low && low <= high);
    int middle = midpoint(low, high);
    assert low <= middle && middle <= high;
  }
}
