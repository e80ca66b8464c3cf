// valid-assert: safe
// no-runtime-exception: safe
// Code that has run on plain constants then meets a zero divisor, a bad index, null, a failing cast and an input.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  long wide = 1L << 40;
  float narrow = 0.5f;

  static long mix(long divisor, int index, Object object, byte[] bytes) {
    Main main = (Main) object;
    bytes[index] = (byte) (index + 200);
    bytes[index]++;
    long[] cells = {main.wide};
    long copy = cells[0] <<= index + 64;
    return (copy + bytes[index]) / divisor + (long) (main.narrow * 4);
  }

  static String outcome(long divisor, int index, Object object) {
    try {
      return Long.toString(mix(divisor, index, object, new byte[2]));
    } catch (RuntimeException thrown) {
      return thrown.getClass().getSimpleName();
    }
  }

  public static void main(String[] args) {
    for (int turn = 0; turn < 5; turn++) {
      assert outcome(-1, 1, new Main()).equals("-2199023255496");
    }
    assert outcome(0, 1, new Main()).equals("ArithmeticException");
    assert outcome(1, 2, new Main()).equals("ArrayIndexOutOfBoundsException");
    assert outcome(1, -1, new Main()).equals("ArrayIndexOutOfBoundsException");
    assert outcome(1, 1, null).equals("NullPointerException");
    assert outcome(1, 1, "text").equals("ClassCastException");
    Main any = new Main();
    any.wide = Verifier.nondetLong();
    assert mix(1, 0, any, new byte[1]) == any.wide - 53;
  }
}
