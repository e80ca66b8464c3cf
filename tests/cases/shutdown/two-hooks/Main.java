// valid-assert: unknown
// no-runtime-exception: unknown
// reason: threads
// Hooks run side by side.

public class Main {
  static int count;

  public static void main(String[] args) throws Exception {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> count++));
    Runtime.getRuntime().addShutdownHook(new Thread(() -> count++));
  }
}
