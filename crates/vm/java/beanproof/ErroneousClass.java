package beanproof;

/** What the use of a class throws once its initialization has failed. */
final class ErroneousClass {
  private static final String WHAT = "how the JVM describes a failed initialization";

  private ErroneousClass() {}

  /** Later updates of the JVM add a cause, which tells of the first failure. */
  static void fail(String message) {
    NoClassDefFoundError error = new NoClassDefFoundError(message);
    if (!World.chooses(WHAT)) {
      error.initCause(new ExceptionInInitializerError(World.anyString(WHAT)));
    }
    throw error;
  }
}
