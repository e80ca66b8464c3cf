// valid-assert: violation
// no-runtime-exception: unknown
// reason: no_trace
// Main's static initializer fails its assertion, so main is never entered; there is no input.

public class Main {
  static int limit = 3;

  static {
    assert limit > 3;
  }

  public static void main(String[] args) {
    limit++;
  }
}
