// valid-assert: unknown or violation
// no-runtime-exception: safe
public class Main {
  interface Pair {
    void first();

    void second();
  }

  public static void main(String[] args) {
    assert Pair.class.getDeclaredMethods()[0].getName().equals("first");
  }
}
