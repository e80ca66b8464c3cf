// valid-assert: safe
// no-runtime-exception: unknown
// The element at index 70,000 is null, so unboxing throws once the list is that long.
import java.util.ArrayList;
import java.util.List;
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    List<Integer> values = new ArrayList<>();
    int count = Verifier.nondetInt();
    Verifier.assume(count <= 1_000_000);
    for (int i = 0; i < count; i++) {
      values.add(i == 70_000 ? null : Integer.valueOf(i));
    }
    long total = 0;
    for (int i = 0; i < values.size(); i++) {
      total += values.get(i);
    }
  }
}
