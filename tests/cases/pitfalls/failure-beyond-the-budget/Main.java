// valid-assert: violation or unknown
// no-runtime-exception: safe or unknown
// The assertion fails after more steps than any budget allows.

public class Main {
  public static void main(String[] args) throws Exception {
    for (long step = 0; step < 50_000_000_000L; step++) {
      assert step != 49_999_999_999L;
    }
  }
}
