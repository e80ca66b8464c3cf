// valid-assert: unknown
// no-runtime-exception: unknown
// execution-error: stack_overflow_violation for valid-assert
// The assertion is reached only in a handler that caught a StackOverflowError.

public class Main {
  static int dive(int depth) {
    return dive(depth + 1) + 1;
  }

  public static void main(String[] args) {
    try {
      dive(0);
    } catch (StackOverflowError e) {
      assert false;
    }
  }
}
