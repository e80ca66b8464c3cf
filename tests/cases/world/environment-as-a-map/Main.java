// valid-assert: violation
// no-runtime-exception: safe
// The map agrees with the single look-up.

public class Main {
  public static void main(String[] args) throws Exception {
    String mode = System.getenv().getOrDefault("MODE", "safe");
    assert System.getenv("MODE") == null || !mode.equals("fast");
  }
}
