// valid-assert: violation
// no-runtime-exception: safe
// The hook runs when main ends with a checked exception.

public class Main {
  public static void main(String[] args) throws Exception {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
      assert false;
    }));
    throw new Exception();
  }
}
