// valid-assert: safe
// no-runtime-exception: safe
// Matching may overflow the stack, but nothing sees that.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    Verifier.nondetString().matches("(a|b)*");
  }
}
