// valid-assert: unknown
// no-runtime-exception: safe
// reason: outside_world
// The clock is no constant.

import java.time.Instant;

public class Main {
  public static void main(String[] args) throws Exception {
    assert System.currentTimeMillis() != 1234;
    assert System.nanoTime() != 1234;
    assert Instant.now().getEpochSecond() != 1234;
  }
}
