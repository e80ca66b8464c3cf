// valid-assert: violation
// no-runtime-exception: safe
// The two sides of a branch give the same number to inputs of different types.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    boolean small = Verifier.nondetBoolean();
    long x = small ? (Verifier.nondetBoolean() ? 1 : 0) : Verifier.nondetInt();
    assert x != 1000;
  }
}
