import java.io.IOException;
import java.util.function.Supplier;

@Deprecated
public sealed interface Shapes<T> {
  long LIMIT = 1L << 40;
  String TEXT = "a\0\u00e9\ud83d\ude00\ud800";

  record Point(int x, double[] rest) implements Shapes<String> {}

  static int top(int x) {
    switch (x) {
      case Integer.MAX_VALUE - 3: return 1;
      case Integer.MAX_VALUE - 1: return 2;
      case Integer.MAX_VALUE: return 3;
      default: return 4;
    }
  }

  static Object arrays(int n) throws IOException {
    return new Object[] {new int[n], new String[n][], new long[n][n][]};
  }

  static long arithmetic(long a, int b, float c) {
    b += 1000;
    return c < 2 ? a >>> b : (byte) b;
  }

  static Supplier<String> lambda(int x) {
    try {
      return () -> "x" + x;
    } catch (RuntimeException e) {
      return null;
    }
  }
}
