// valid-assert: safe
// no-runtime-exception: safe
// Unseeded generators keep to their documented ranges.

import java.security.SecureRandom;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

public class Main {
  public static void main(String[] args) throws Exception {
    int[] table = new int[10];
    table[new Random().nextInt(10)]++;
    table[new SecureRandom().nextInt(10)]++;
    table[ThreadLocalRandom.current().nextInt(3, 10)]++;
    double fraction = Math.random();
    assert fraction >= 0 && fraction < 1;
    assert UUID.randomUUID().version() == 4;
  }
}
