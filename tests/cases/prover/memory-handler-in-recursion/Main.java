// valid-assert: unknown
// no-runtime-exception: unknown
// Only the inner calls have a handler that would see the allocation fail.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static void descend(int n, int depth) {
    if (depth == 70) {
      long[] huge = new long[Integer.MAX_VALUE];
    }
    if (n <= 0) return;
    try {
      descend(n - 1, depth + 1);
    } catch (OutOfMemoryError full) {
      depth = 0;
    }
  }

  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    Verifier.assume(n < 100);
    descend(n, 0);
  }
}
