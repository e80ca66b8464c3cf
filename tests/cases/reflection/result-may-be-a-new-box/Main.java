// valid-assert: unknown or violation
// no-runtime-exception: safe
public class Main {
  public static int one() {
    return 1;
  }

  public static void main(String[] args) throws ReflectiveOperationException {
    assert Main.class.getMethod("one").invoke(null) == Integer.valueOf(1);
  }
}
