package beanproof.model.java.time;

import beanproof.World;
import java.time.Instant;

/** The system clock. */
public final class ClockModel {
  private static final String WHAT = "the clock";

  private ClockModel() {}

  /** Any instant that {@code currentTimeMillis} can express, to within a few percent. */
  public static Instant currentInstant() {
    return Instant.ofEpochSecond(World.anyLong(WHAT) >> 10, World.anyInt(WHAT, 0, 999_999_999));
  }
}
