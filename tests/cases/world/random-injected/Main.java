// valid-assert: violation
// no-runtime-exception: safe
// Each draw is injected, and a seeded generator beside it is left alone.

import java.util.Random;

public class Main {
  public static void main(String[] args) throws Exception {
    Random free = new Random();
    assert !(free.nextInt(1000) == new Random(1).nextInt(1000) && free.nextBoolean() && free.nextFloat() > 0.999f
        && Math.random() < 1e-6 && free.nextLong(5, 50) == 49);
  }
}
