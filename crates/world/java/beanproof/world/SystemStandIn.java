package beanproof.world;

import java.util.Map;

/** The clock and the environment. */
public final class SystemStandIn {
  private SystemStandIn() {}

  public static long currentTimeMillis() {
    return Choice.between("the clock, in milliseconds", null, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  public static long nanoTime() {
    return Choice.between("the clock, in nanoseconds", null, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  public static String getenv(String name) {
    return Variables.value(name);
  }

  public static Map<String, String> getenv() {
    return Variables.all();
  }
}
