// valid-assert: safe
// no-runtime-exception: violation
// A group may be null after a match.
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    Matcher matcher = Pattern.compile("(a)?b+").matcher(Verifier.nondetString());
    if (matcher.matches()) {
      matcher.group(1).length();
    }
  }
}
