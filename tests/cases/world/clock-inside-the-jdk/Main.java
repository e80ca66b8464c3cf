// valid-assert: unknown
// no-runtime-exception: safe
// reason: outside_world
// A reading that the JDK makes is no constant either, and is not injected.

import java.util.Date;

public class Main {
  public static void main(String[] args) throws Exception {
    assert new Date().getTime() != 1234;
  }
}
