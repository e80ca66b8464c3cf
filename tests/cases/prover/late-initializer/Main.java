// valid-assert: violation
// no-runtime-exception: safe
// A class is first initialized deep in a recursion.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static int mark;

  static class Late {
    static {
      mark = 1;
    }

    static void touch() {}
  }

  static void descend(int depth, int n) {
    if (depth == 70) Late.touch();
    if (depth < n) descend(depth + 1, n);
  }

  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    Verifier.assume(n < 100);
    descend(0, n);
    assert mark == 0;
  }
}
