// valid-assert: unknown
// no-runtime-exception: unknown
// A path that is cut off is no finished one.

public class Main {
  static void descend(int left) {
    assert left != 0;
    descend(left - 1);
  }

  public static void main(String[] args) throws Exception {
    descend(50_000_000);
  }
}
