// valid-assert: violation
// no-runtime-exception: safe
// A literal that only a late turn uses is in the pool afterwards.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    Verifier.assume(n < 100);
    for (int i = 0; i < n; i++) {
      if (i == 70) "zq7".length();
    }
    String made = new String(new char[] {'z', 'q', '7'});
    java.util.function.UnaryOperator<String> intern = String::intern;
    assert intern.apply(made) == made;
  }
}
