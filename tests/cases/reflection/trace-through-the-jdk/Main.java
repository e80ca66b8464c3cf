// valid-assert: unknown
// no-runtime-exception: unknown
// reason: outside_world
public class Main {
  public static void main(String[] args) {
    try {
      Integer.parseInt("x");
    } catch (NumberFormatException thrown) {
      assert thrown.getStackTrace().length > 1;
    }
  }
}
