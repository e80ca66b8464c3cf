// valid-assert: safe
// no-runtime-exception: violation
// A match may end where the text does.
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    String text = Verifier.nondetString();
    Matcher matcher = Pattern.compile("[a-z]+").matcher(text);
    while (matcher.find()) {
      text.charAt(matcher.end());
    }
  }
}
