// valid-assert: violation
// no-runtime-exception: safe
// A merged string may be the referent.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    String text = Verifier.nondetBoolean() ? new String("a") : "a";
    assert !new java.lang.ref.WeakReference<>("a").refersTo(text);
  }
}
