// valid-assert: violation
// no-runtime-exception: safe
// A merged string may be the literal that a compare-and-set expects.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    String text = Verifier.nondetBoolean() ? new String("a") : "a";
    assert !new java.util.concurrent.atomic.AtomicReference<>(text).compareAndSet("a", "b");
  }
}
