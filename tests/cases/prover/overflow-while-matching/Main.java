// valid-assert: unknown
// no-runtime-exception: unknown
// A long text overflows the stack, and the handler fails.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    try {
      Verifier.nondetString().matches("(a|b)*");
    } catch (StackOverflowError overflow) {
      assert false;
      throw new IllegalStateException();
    }
  }
}
