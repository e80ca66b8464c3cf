// valid-assert: violation
// no-runtime-exception: safe
// The JVM builds the string at its start.

public class Main {
  public static void main(String[] args) throws Exception {
    assert System.lineSeparator() == "\n";
  }
}
