// valid-assert: violation
// no-runtime-exception: safe
// The clock is no constant.

import java.time.Instant;
import java.util.function.LongSupplier;

public class Main {
  public static void main(String[] args) throws Exception {
    LongSupplier nanos = System::nanoTime;
    assert System.currentTimeMillis() != 1234 || nanos.getAsLong() != 56 || Instant.now().getEpochSecond() != 78;
  }
}
