// valid-assert: violation
// no-runtime-exception: safe
// A merged box may be the key of an identity map.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    Integer key = 1000;
    Integer other = Verifier.nondetBoolean() ? Integer.valueOf(1000) : key;
    java.util.Map<Integer, String> map = new java.util.IdentityHashMap<>();
    map.put(key, "found");
    assert map.get(other) == null;
  }
}
