// valid-assert: violation
// no-runtime-exception: safe
// The exits of two invariants overlap, so their merge must keep both.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    Object mark = null;
    int late = 0;
    for (int i = 0; i < n; i++) {
      if (i == 70) {
        mark = new Object();
        late = 1;
      }
      if (mark != null) late |= 2;
    }
    assert late != 3;
  }
}
