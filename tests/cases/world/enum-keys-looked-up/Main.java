// valid-assert: safe
// no-runtime-exception: safe
// What a look-up finds does not depend on identity hash codes.

import java.util.HashMap;
import java.util.Map;
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  enum Side { LEFT, RIGHT }

  public static void main(String[] args) throws Exception {
    Map<Side, Integer> map = new HashMap<>();
    map.put(Side.LEFT, 1);
    map.put(Side.RIGHT, 2);
    assert map.get(Verifier.nondetBoolean() ? Side.LEFT : Side.RIGHT) > 0;
  }
}
