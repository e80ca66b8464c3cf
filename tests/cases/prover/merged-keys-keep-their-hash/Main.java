// valid-assert: violation
// no-runtime-exception: safe
// The two sides make their keys at different addresses, and the table must still find both.
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    java.util.Map<Object, String> map = new java.util.HashMap<>(1, 10f);
    boolean isLater = Verifier.nondetBoolean();
    Object key;
    map.put(map.getClass(), "first");
    if (isLater) {
      new Object();
      map.put(key = new Object(), "found");
    } else {
      map.put(key = new Object(), "found");
    }
    if (map.containsKey(key)) assert !isLater;
  }
}
