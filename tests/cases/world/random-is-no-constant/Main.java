// valid-assert: violation
// no-runtime-exception: safe
// One value in 2^64 fails.

import java.util.Random;

public class Main {
  public static void main(String[] args) throws Exception {
    assert new Random().nextLong() != 1234;
  }
}
