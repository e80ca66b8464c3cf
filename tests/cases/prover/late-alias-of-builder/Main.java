// valid-assert: violation
// no-runtime-exception: safe
// A builder has an identity, unlike a string.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    StringBuilder one = new StringBuilder(), other = new StringBuilder();
    int n = Verifier.nondetInt();
    for (int i = 0; i < n; i++) {
      if (i == 70) other = one;
    }
    one.append('a');
    assert other.length() == 0;
  }
}
