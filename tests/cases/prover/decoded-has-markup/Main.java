// valid-assert: violation
// no-runtime-exception: safe
// An escape can stand for any unit.
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    String text = Verifier.nondetString();
    Verifier.assume(text.indexOf('<') < 0 && text.indexOf('%') < 0);
    assert URLDecoder.decode(text + "%3C", StandardCharsets.UTF_8).indexOf('<') < 0;
  }
}
