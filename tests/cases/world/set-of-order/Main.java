// valid-assert: violation or unknown
// no-runtime-exception: safe
// Each start of a JVM draws the order anew.

import java.util.Set;

public class Main {
  public static void main(String[] args) throws Exception {
    assert Set.of("a", "b").iterator().next().equals("a");
  }
}
