import org.sosy_lab.sv_benchmarks.Verifier;

/** Seeded edge and random inputs. When {@link #symbolic}, each is a nondeterministic value that is tied to its constant. */
abstract class Inputs {
  private static final long[] EDGES = {
    0, 1, -1, 2, 7, 10, 31, 32, 63, 64, 127, 128, -128, -129, 255, 256, 32767, -32768, 65535, 65536,
    Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 32, (1L << 53) + 1, Long.MAX_VALUE, Long.MIN_VALUE
  };
  private static final double[] REAL_EDGES = {
    0.0, -0.0, 1, -1, 0.5, -0.5, 2.5, 0.1, 1e-3, 1e7, 0x1p31, -0x1p63, 1e300, Double.NaN, Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY, Double.MIN_VALUE, Double.MAX_VALUE, Float.MIN_VALUE, Float.MAX_VALUE
  };
  private static final String LATIN1 = "aaabb  A1\t\u0000\u00e9\u00ff";
  private static final String WIDE = "aab \u0100\u20ac\u03a9\ud83d\ude00\uffff";

  static boolean symbolic;
  /** The strings that this round has drawn. */
  static final String[] STRINGS = new String[8];
  static int strings;
  static boolean hasDrawn;
  private static long state;

  static void seed(int call, int round) {
    state = call * 1000L + round;
    strings = 0;
    hasDrawn = false;
  }

  /** SplitMix64. */
  private static long bits() {
    hasDrawn = true;
    long mixed = state += 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ mixed >>> 30) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ mixed >>> 27) * 0x94D049BB133111EBL;
    return mixed ^ mixed >>> 31;
  }

  /** A constant in either mode. */
  static int below(int bound) {
    return (int) ((bits() >>> 1) % bound);
  }

  private static long integer() {
    return below(2) == 0 ? EDGES[below(EDGES.length)] : bits() >> below(64);
  }

  static double real() {
    return switch (below(4)) {
      case 0, 1 -> REAL_EDGES[below(REAL_EDGES.length)];
      case 2 -> (below(200_001) - 100_000) / 1000.0;
      default -> Math.scalb((double) bits(), below(140) - 130);
    };
  }

  static int tied(int constant) {
    int value = symbolic ? Verifier.nondetInt() : constant;
    tie(value == constant);
    return value;
  }

  static void tie(boolean isEqual) {
    if (!isEqual) {
      Verifier.assume(false);
    }
  }

  static int i() {
    return tied((int) integer());
  }

  /** An index or a length, which may lie just outside a short string or array. */
  static int n() {
    return tied(below(8) == 0 ? (int) EDGES[below(EDGES.length)] : below(5) - below(8) / 7);
  }

  static long l() {
    long constant = integer();
    long value = symbolic ? Verifier.nondetLong() : constant;
    tie(value == constant);
    return value;
  }

  static float f() {
    float constant = (float) real();
    float value = symbolic ? Verifier.nondetFloat() : constant;
    tie(Float.isNaN(constant) ? value != value : value == constant);
    tie(Float.floatToRawIntBits(value) == Float.floatToRawIntBits(constant));
    return value;
  }

  static double d() {
    return tied(real());
  }

  static double tied(double constant) {
    double value = symbolic ? Verifier.nondetDouble() : constant;
    tie(Double.isNaN(constant) ? value != value : value == constant);
    tie(Double.doubleToRawLongBits(value) == Double.doubleToRawLongBits(constant));
    return value;
  }

  static char c() {
    return (char) tied(text(1).charAt(0));
  }

  /** A constant in either mode, of Latin-1 or of wide content. */
  static String text(int length) {
    String alphabet = below(3) == 0 ? WIDE : LATIN1;
    char[] units = new char[length];
    for (int at = 0; at < length; at++) {
      units[at] = alphabet.charAt(below(alphabet.length()));
    }
    return new String(units);
  }

  static String tied(String constant) {
    String value = symbolic ? Verifier.nondetString() : new String(constant);
    tie(value.length() == constant.length());
    for (int at = 0; at < constant.length(); at++) {
      tie(value.charAt(at) == constant.charAt(at));
    }
    return STRINGS[strings++] = value;
  }

  static String s() {
    return tied(text(below(7)));
  }

  /** A string that is short enough to occur in another. */
  static String part() {
    return tied(text(below(3)));
  }

  static int[] ints() {
    int[] values = new int[tied(below(6))];
    for (int at = 0; at < values.length; at++) {
      values[at] = i();
    }
    return values;
  }

  static byte[] bytes(int length) {
    byte[] values = new byte[length];
    for (int at = 0; at < length; at++) {
      values[at] = (byte) i();
    }
    return values;
  }
}
