// valid-assert: unknown
// no-runtime-exception: unknown
// reason: outside_world
// An entry may vanish.

import java.util.Map;
import java.util.WeakHashMap;

public class Main {
  public static void main(String[] args) throws Exception {
    Map<Object, String> map = new WeakHashMap<>();
    map.put(new Object(), "value");
    assert map.size() == 1;
  }
}
