// valid-assert: violation
// no-runtime-exception: safe
// A star is not escaped.
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    String text = Verifier.nondetString();
    Verifier.assume(text.length() < 1_000_000);
    assert URLEncoder.encode(" " + text, StandardCharsets.UTF_8).indexOf('*') < 0;
  }
}
