// valid-assert: unknown
// no-runtime-exception: unknown
// reason: outside_world
// The JVM may or may not call finalize.

public class Main {
  @Override
  @SuppressWarnings({"deprecation", "removal"})
  protected void finalize() {
    assert false;
  }

  public static void main(String[] args) throws Exception {
    new Main();
  }
}
