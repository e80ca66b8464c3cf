// valid-assert: violation
// no-runtime-exception: safe
// The callee has no more use for the argument where its paths meet, but its caller has.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static void descend(int[] box, int depth, int n) {
    if (depth >= n) {
      if (depth == 70) box[0] = 1;
      else n++;
      return;
    }
    descend(box, depth + 1, n);
    assert box[0] == 0;
  }

  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    Verifier.assume(n < 100);
    descend(new int[1], 0, n);
  }
}
