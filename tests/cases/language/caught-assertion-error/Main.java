// valid-assert: safe
// no-runtime-exception: safe
// One that the program makes by hand and catches is none. The JDK's own assertions are off.

public class Main {
  public static void main(String[] args) throws Exception {
    try {
      throw new AssertionError();
    } catch (AssertionError caught) {
      assert !String.class.desiredAssertionStatus() && Main.class.desiredAssertionStatus();
    }
  }
}
