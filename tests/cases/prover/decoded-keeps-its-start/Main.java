// valid-assert: safe
// no-runtime-exception: violation
// What comes before the first escape stays, and a malformed escape throws.
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    assert URLDecoder.decode("q=a+" + Verifier.nondetString(), StandardCharsets.UTF_8).startsWith("q=a ");
  }
}
