// valid-assert: violation
// no-runtime-exception: safe
// One input among thousands of constant bytes keeps a string symbolic.

import java.nio.charset.StandardCharsets;
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    byte[] bytes = new byte[3000];
    bytes[2500] = Verifier.nondetByte();
    assert new String(bytes, StandardCharsets.ISO_8859_1).indexOf('q') != 2500;
  }
}
