// valid-assert: safe
// no-runtime-exception: safe
// With a limit there is at least one piece, and no piece is null.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    String text = Verifier.nondetString();
    assert text.split(",", -1)[0].length() >= 0;
    assert text.split("\\s+", 3).length <= 3;
    for (String piece : text.split(";")) {
      piece.length();
    }
  }
}
