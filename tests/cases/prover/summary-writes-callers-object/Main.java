// valid-assert: violation
// no-runtime-exception: safe
// Each call writes to an object that its caller made.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static void descend(int[] outer, int depth, int n) {
    if (depth == 70) outer[0] = 1;
    if (depth >= n) return;
    int[] own = new int[1];
    descend(own, depth + 1, n);
    assert own[0] == 0;
  }

  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    Verifier.assume(n < 100);
    descend(new int[1], 0, n);
  }
}
