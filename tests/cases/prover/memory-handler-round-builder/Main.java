// valid-assert: unknown
// no-runtime-exception: unknown
// A builder that grows in a loop can fill the heap, and a handler would see that.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    StringBuilder text = new StringBuilder();
    String part = Verifier.nondetString();
    Verifier.assume(part.length() < 2_000_000);
    try {
      for (int i = 0; i < 50; i++) text.append(part);
    } catch (OutOfMemoryError full) {
      assert false;
    }
  }
}
