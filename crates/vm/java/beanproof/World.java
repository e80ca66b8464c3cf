package beanproof;

/** Values that the JVM or the world chooses. Each {@code what} completes "it depends on ...". */
public final class World {
  private World() {}

  /** Takes both ways, {@code false} first. */
  public static native boolean chooses(String what);

  public static native long anyLong(String what);

  public static native int anyInt(String what, int lowest, int highest);

  public static native String anyString(String what);

  public static native byte[] anyBytes(String what, int length);

  /** Blocks {@code SAFE}. The execution goes on with one of the things that may happen. */
  public static native void leaveOpen(String what);
}
