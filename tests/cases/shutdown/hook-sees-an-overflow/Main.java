// valid-assert: unknown
// no-runtime-exception: unknown
// reason: stack_overflow
// If the recursion overflows, the hook runs before the flag is set.

public class Main {
  static boolean done;

  static int depth(int left) {
    return left == 0 ? 0 : 1 + depth(left - 1);
  }

  public static void main(String[] args) throws Exception {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
      assert done;
    }));
    depth(5_000);
    done = true;
  }
}
