// valid-assert: safe
// no-runtime-exception: safe
// Neither is a RuntimeException, even with one as its cause.

import java.io.IOException;
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    if (Verifier.nondetBoolean()) {
      throw new Error(new IllegalStateException());
    }
    throw new IOException(new IllegalStateException());
  }
}
