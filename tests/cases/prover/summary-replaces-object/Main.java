// valid-assert: violation
// no-runtime-exception: safe
// A merge in the callee must not hide that a field got another object.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static Object current = new Object();

  static void descend(int depth, int n) {
    if (depth >= n) {
      if (depth == 70) current = new Object();
      else n++;
      return;
    }
    Object before = current;
    descend(depth + 1, n);
    assert before == current;
  }

  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    Verifier.assume(n < 100);
    descend(0, n);
  }
}
