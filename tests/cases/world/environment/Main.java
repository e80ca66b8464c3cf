// valid-assert: violation
// no-runtime-exception: violation
// A variable may be missing, and keeps its value while the program runs.

public class Main {
  public static void main(String[] args) throws Exception {
    String value = System.getenv("BEANPROOF_CASE_THAT_IS_NOT_SET");
    assert value == null;
    System.out.println(value.length());
  }
}
