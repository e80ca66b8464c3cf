// valid-assert: violation
// no-runtime-exception: safe
// An input of one turn is not the input of the next.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int last = 0;
    for (int i = 0; i < 80; i++) {
      int next = Verifier.nondetInt();
      if (i > 70) assert next == last;
      last = next;
      if (Verifier.nondetBoolean()) return;
    }
  }
}
