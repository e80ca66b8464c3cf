// valid-assert: unknown
// no-runtime-exception: unknown
// reason: stack_overflow
// Method.invoke wraps the overflow in an exception that the program catches.

import java.lang.reflect.InvocationTargetException;

public class Main {
  static int depth(int left) {
    return left == 0 ? 0 : 1 + depth(left - 1);
  }

  public static void main(String[] args) throws Exception {
    try {
      Main.class.getDeclaredMethod("depth", int.class).invoke(null, 6_000);
    } catch (InvocationTargetException wrapped) {
      assert false;
    }
  }
}
