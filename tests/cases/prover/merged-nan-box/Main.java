// valid-assert: violation
// no-runtime-exception: safe
// A box is the same reference as itself, even if its value is not equal to itself.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    Double one = Double.NaN;
    Double other = Verifier.nondetBoolean() ? one : Double.valueOf(1);
    assert one != other;
  }
}
