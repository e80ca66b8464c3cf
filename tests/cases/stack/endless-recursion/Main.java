// valid-assert: unknown
// no-runtime-exception: unknown
// reason: stack_overflow
// There is no input, and the only execution ends in a StackOverflowError.

public class Main {
  static long grow(long value) {
    return 1 + grow(value * 3);
  }

  public static void main(String[] args) {
    assert grow(1) > 0;
  }
}
