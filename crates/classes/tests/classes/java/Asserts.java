import java.util.function.IntConsumer;

/** A line that ends in "site" holds an assert statement that can fail; "xN" counts its copies. */
public class Asserts {
  static final boolean ON = true;

  interface Checked {
    static void check(int x) {
      assert x > 0; // site
    }
  }

  static class Sub extends AssertionError {
    private static final long serialVersionUID = 1;

    Sub(int x) {
      super(new AssertionError(x));
      assert x > 0; // site
    }
  }

  static boolean isNull(Object o) {
    return o == null;
  }

  static void messages(int x) {
    assert x != 1; // site
    assert x != 2 : x; // site
    assert x != 3 : 3L; // site
    assert x != 4 : 4.5; // site
    assert x != 5 : x > 2 ? "five" : "other"; // site
    assert x != 6 : new AssertionError("cause"); // site
    assert x != 7 || isNull(new AssertionError()); // site
    assert x != 8 : 8; // site
    if (x == 9) throw new AssertionError("by hand");
    if (x == 10) Checked.check(0);
  }

  static void threadedBackwards(int x) {
    while (x-- > 0) {
      assert x != 5; // site
    }
    throw new AssertionError();
  }

  static void threadedFar(int x) {
    if (x > 0) {
      assert x != 5; // site
    } else {
      throw new AssertionError();
    }
    for (; ; ) {
      assert x++ != 7; // site
    }
  }

  static void alwaysFalse() {
    assert false; // site
    assert !ON : "message"; // site
    throw new AssertionError();
  }

  static void alwaysTrue(boolean b, int x) {
    if (x == 0) {
      assert true;
      throw new AssertionError();
    } else if (x == 1) {
      assert b || ON;
      throw new AssertionError();
    } else if (x == 2) {
      assert b ? true : ON;
    } else {
      assert isNull(new AssertionError()) || true;
      throw new AssertionError();
    }
  }

  static int duplicated(int x) {
    try {
      if (x == 0) return 1;
      x = 10 / x;
    } finally {
      assert x != 2; // site x3
    }
    return x;
  }

  static void caught(int x) {
    try {
      assert x > 0; // site
    } catch (AssertionError e) {
      assert x < -1; // site
      throw new AssertionError(e);
    }
  }

  static IntConsumer lambda() {
    return x -> {
      assert x > 0; // site
    };
  }

  public static void main(String[] args) {
    for (int x = 0; x <= 10; x++) {
      try {
        messages(x);
      } catch (AssertionError e) {
        System.out.println(x + " " + e.getClass().getName() + " " + e.getMessage());
      }
    }
  }
}
