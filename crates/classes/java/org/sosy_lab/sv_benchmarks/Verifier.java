package org.sosy_lab.sv_benchmarks;

/**
 * A program's inputs. Each ranges over its whole type.
 *
 * <p>The analysis intercepts every method but {@link #nondetObject}; the other bodies run in replay
 * only. There is no static initializer, so the first call is like any other.
 */
public final class Verifier {
  /** Discards the executions in which {@code condition} is false. */
  public static void assume(boolean condition) {
    if (!condition) {
      InputSource.current.assumptionFailed();
    }
  }

  public static boolean nondetBoolean() {
    return InputSource.current.nextBits('Z') != 0;
  }

  public static byte nondetByte() {
    return (byte) InputSource.current.nextBits('B');
  }

  public static char nondetChar() {
    return (char) InputSource.current.nextBits('C');
  }

  public static short nondetShort() {
    return (short) InputSource.current.nextBits('S');
  }

  public static int nondetInt() {
    return (int) InputSource.current.nextBits('I');
  }

  public static long nondetLong() {
    return InputSource.current.nextBits('J');
  }

  public static float nondetFloat() {
    return Float.intBitsToFloat((int) InputSource.current.nextBits('F'));
  }

  public static double nondetDouble() {
    return Double.longBitsToDouble(InputSource.current.nextBits('D'));
  }

  /** Returns a string of any content, as a new object that is not interned. */
  public static String nondetString() {
    return new String(InputSource.current.nextString());
  }

  /** Returns whatever {@code factory} builds, which may be null. */
  public static <T> T nondetObject(Class<T> type, ObjectFactory<T> factory) {
    return factory.createObject();
  }
}
