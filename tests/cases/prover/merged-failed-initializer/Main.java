// valid-assert: violation
// no-runtime-exception: safe
// A class that is initialized on one side and erroneous on the other is not initialized again.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static int runs;

  static class Fragile {
    static {
      runs++;
      if (Verifier.nondetBoolean()) throw FAILURE;
    }

    static void touch() {}
  }

  static final Error FAILURE = new Error();

  public static void main(String[] args) {
    try {
      Fragile.touch();
    } catch (Error failed) {
      // The next use throws a NoClassDefFoundError.
    }
    Fragile.touch();
    assert runs != 1;
  }
}
