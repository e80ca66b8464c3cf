// valid-assert: unknown
// no-runtime-exception: safe
// reason: outside_world
// One value in 2^64 fails.

import java.util.Random;

public class Main {
  public static void main(String[] args) throws Exception {
    assert new Random().nextLong() != 1234;
  }
}
