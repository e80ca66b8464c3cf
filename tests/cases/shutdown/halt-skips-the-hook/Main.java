// valid-assert: safe
// no-runtime-exception: safe
// Runtime.halt runs neither hooks nor finally blocks.

public class Main {
  public static void main(String[] args) throws Exception {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
      assert false;
    }));
    try {
      Runtime.getRuntime().halt(0);
    } finally {
      assert false;
    }
  }
}
