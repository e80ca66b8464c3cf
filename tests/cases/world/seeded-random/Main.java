// valid-assert: safe
// no-runtime-exception: safe
// A seed fixes the sequence, also when it is set later.

import java.util.Random;

public class Main {
  public static void main(String[] args) throws Exception {
    Random reseeded = new Random();
    reseeded.setSeed(42);
    assert new Random(42).nextInt() == -1170105035 && reseeded.nextInt() == -1170105035;
  }
}
