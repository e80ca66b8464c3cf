// valid-assert: violation or unknown
// no-runtime-exception: safe or unknown
// Enums hash by identity, so the order of the keys is the JVM's choice.

import java.util.HashMap;
import java.util.Map;

public class Main {
  enum Side { LEFT, RIGHT }

  public static void main(String[] args) throws Exception {
    Map<Side, Integer> map = new HashMap<>();
    map.put(Side.LEFT, 1);
    map.put(Side.RIGHT, 2);
    assert map.keySet().iterator().next() == Side.LEFT;
  }
}
