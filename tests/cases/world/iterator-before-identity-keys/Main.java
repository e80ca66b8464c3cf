// valid-assert: unknown or violation
// no-runtime-exception: unknown
// The iterator sees the new key or not, by the key's identity hash code.

import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public class Main {
  public static void main(String[] args) throws Exception {
    Map<Object, Object> map = new ConcurrentHashMap<>();
    map.put(7, 7);
    Iterator<Object> keys = map.keySet().iterator();
    map.put(new Object(), 0);
    keys.next();
    assert keys.hasNext();
  }
}
