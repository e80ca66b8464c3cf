/** Assertions in and around switch expressions, marked as in Asserts. */
public class Switches {
  static void inCondition(int x) {
    assert switch (x) { // site
      case 0 -> throw new AssertionError("by hand");
      case 1 -> {
        assert x > 5; // site
        yield x > 2;
      }
      default -> false;
    };
  }

  static void inMessage(int x) {
    assert x > 9 : switch (x) { // site
      case 0 -> throw new AssertionError("by hand");
      case 1 -> {
        assert x > 5 : x; // site
        yield "one";
      }
      default -> "other";
    };
  }

  static void withHandlers(int x) {
    assert switch (x) { // site
      default -> {
        try {
          throw new AssertionError();
        } catch (AssertionError e) {
          assert x > 3; // site
          yield x > 4;
        }
      }
    } : switch (x) {
      default -> {
        try {
          yield 1 / x;
        } catch (ArithmeticException e) {
          throw new AssertionError(e);
        }
      }
    };
  }

  static void inHandWritten(int x) {
    throw new AssertionError(switch (x) {
      default -> {
        assert x > 0; // site
        yield 1;
      }
    });
  }

  public static void main(String[] args) {}
}
