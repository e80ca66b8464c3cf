// valid-assert: safe
// no-runtime-exception: violation
// Without a limit, a text of separators has no pieces.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    Verifier.nondetString().split("\\s+")[0].length();
  }
}
