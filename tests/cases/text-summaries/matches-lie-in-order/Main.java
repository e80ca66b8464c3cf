// valid-assert: safe
// no-runtime-exception: safe
// Each match lies within the text.
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    String text = Verifier.nondetString();
    Matcher matcher = Pattern.compile("[a-z]+").matcher(text);
    while (matcher.find()) {
      assert matcher.end() <= text.length();
      text.substring(matcher.start(), matcher.end());
    }
  }
}
