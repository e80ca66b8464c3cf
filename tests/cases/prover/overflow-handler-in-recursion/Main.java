// valid-assert: unknown
// no-runtime-exception: unknown
// Only calls deeper than any that is unrolled have a handler for an overflow.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static void descend(int depth, int n) {
    if (depth >= n) return;
    if (depth != 70) {
      descend(depth + 1, n);
      return;
    }
    try {
      descend(depth + 1, n);
    } catch (StackOverflowError deep) {
      assert false;
    }
  }

  public static void main(String[] args) {
    descend(0, Verifier.nondetBoolean() ? 20_000 : 1);
  }
}
