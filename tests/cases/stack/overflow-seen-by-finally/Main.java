// valid-assert: unknown
// no-runtime-exception: unknown
// reason: stack_overflow
// The finally block tells whether the recursion came back.

public class Main {
  static int depth(int left) {
    return left == 0 ? 0 : 1 + depth(left - 1);
  }

  public static void main(String[] args) throws Exception {
    boolean done = false;
    try {
      depth(6_000);
      done = true;
    } finally {
      assert done;
    }
  }
}
