package beanproof.world;

import java.time.Instant;

/** The clock. */
public final class InstantStandIn {
  private InstantStandIn() {}

  /** Any instant that {@code currentTimeMillis} can express. */
  public static Instant now() {
    long seconds = Choice.between("the clock, in seconds", null, Long.MIN_VALUE / 1000 + 1, Long.MAX_VALUE / 1000 - 1);
    return Instant.ofEpochSecond(seconds, Choice.between("the nanoseconds of that second", null, 0, 999_999_999));
  }
}
