// valid-assert: safe
// no-runtime-exception: safe
// Each element below the size is a box, so unboxing cannot throw.
import java.util.ArrayList;
import java.util.List;
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    List<Integer> values = new ArrayList<>();
    int count = Verifier.nondetInt();
    Verifier.assume(count <= 1_000_000);
    for (int i = 0; i < count; i++) {
      values.add(Verifier.nondetInt());
    }
    long total = 0;
    for (int i = 0; i < values.size(); i++) {
      total += values.get(i);
    }
  }
}
