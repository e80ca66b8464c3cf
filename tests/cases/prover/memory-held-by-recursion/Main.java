// valid-assert: unknown
// no-runtime-exception: unknown
// Each frame holds a little memory, so the handler outside may see the heap run out.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static long descend(int n) {
    long[] held = new long[1_000_000];
    return n <= 0 ? 0 : descend(n - 1) + held[0];
  }

  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    Verifier.assume(n < 100);
    try {
      descend(n);
    } catch (OutOfMemoryError full) {
      assert false;
    }
  }
}
