import org.sosy_lab.sv_benchmarks.Verifier;

/** The midpoint of a binary search. The shift reads the sum as unsigned, so the verdict is SAFE. */
public class MidpointFixed {
  static int midpoint(int low, int high) {
    return (low + high) >>> 1;
  }

  public static void main(String[] args) {
    int low = Verifier.nondetInt();
    int high = Verifier.nondetInt();
    Verifier.assume(0 <= low && low <= high);
    int middle = midpoint(low, high);
    assert low <= middle && middle <= high;
  }
}
