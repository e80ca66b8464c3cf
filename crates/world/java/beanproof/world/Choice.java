package beanproof.world;

import java.io.FileDescriptor;
import java.nio.charset.StandardCharsets;

/**
 * Takes what the world chooses as an input. The analysis intercepts each method that has a {@code source}, so those
 * bodies run in replay only, where they refuse a value that the world could not give.
 *
 * <p>A {@code source} describes the input to the user, with {@code subject} in place of {@code %s}.
 */
public final class Choice {
  /** Set by the replay harness before the program starts. Null in the analysis. */
  public static Script script;

  private Choice() {}

  /** Drops the executions in which the world did what it cannot do. */
  static void require(boolean fits) {
    if (!fits) {
      script.assumptionFailed();
    }
  }

  public static boolean flag(String source, String subject) {
    return script.nextBits('Z') != 0;
  }

  /** Any value of the type that the last argument has. */
  public static boolean any(String source, String subject, boolean type) {
    return flag(source, subject);
  }

  public static byte any(String source, String subject, byte type) {
    return (byte) script.nextBits('B');
  }

  public static char any(String source, String subject, char type) {
    return (char) script.nextBits('C');
  }

  public static short any(String source, String subject, short type) {
    return (short) script.nextBits('S');
  }

  public static int any(String source, String subject, int type) {
    return (int) script.nextBits('I');
  }

  public static long any(String source, String subject, long type) {
    return script.nextBits('J');
  }

  public static float any(String source, String subject, float type) {
    return Float.intBitsToFloat((int) script.nextBits('F'));
  }

  public static double any(String source, String subject, double type) {
    return Double.longBitsToDouble(script.nextBits('D'));
  }

  public static String any(String source, String subject, String type) {
    return script.nextString();
  }

  /** Both ends are included, and the range is not empty. */
  static int between(String source, String subject, int lowest, int highest) {
    int value = (int) script.nextBits('I');
    require(lowest <= value && value <= highest);
    return value;
  }

  static long between(String source, String subject, long lowest, long highest) {
    long value = script.nextBits('J');
    require(lowest <= value && value <= highest);
    return value;
  }

  static float between(String source, String subject, float lowest, float highest) {
    float value = Float.intBitsToFloat((int) script.nextBits('F'));
    require(Float.compare(lowest, value) <= 0 && value <= highest);
    return value;
  }

  static double between(String source, String subject, double lowest, double highest) {
    double value = Double.longBitsToDouble(script.nextBits('D'));
    require(Double.compare(lowest, value) <= 0 && value <= highest);
    return value;
  }

  /** Text from the operating system, which has no NUL. */
  static String text(String source, String subject, int longest) {
    String text = script.nextString();
    require(text.length() <= longest && text.indexOf(0) < 0);
    return text;
  }

  /** Any string without a line end. */
  static String line(String source, String subject) {
    String line = script.nextString();
    require(line.indexOf('\n') < 0 && line.indexOf('\r') < 0);
    return line;
  }

  /** The input is a string with one character for each byte. */
  static byte[] bytes(String source, String subject, int most) {
    byte[] bytes = script.nextString().getBytes(StandardCharsets.ISO_8859_1);
    require(bytes.length <= most);
    return bytes;
  }

  /** Blocks {@code SAFE}. {@code what} completes "it depends on ...". */
  static void leaveOpen(String what) {}

  /** For a superclass that wants a file. The analysis does not run that constructor. */
  static FileDescriptor noFile() {
    return script == null ? null : new FileDescriptor();
  }
}
