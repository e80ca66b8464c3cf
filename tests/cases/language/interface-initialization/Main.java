// valid-assert: safe
// no-runtime-exception: safe
// A class initializes its superclass, then the interfaces that have a default method, and no other.

public class Main {
  static String order = "";

  static int note(String name) {
    order += name;
    return 0;
  }

  interface Plain {
    int MARK = note("P");
  }

  interface WithDefault extends Plain {
    int OTHER_MARK = note("D");

    default void run() {}
  }

  static class Base {
    static int mark = note("B");
  }

  static class Derived extends Base implements WithDefault {
    static int own = note("C");
  }

  public static void main(String[] args) throws Exception {
    new Derived();
    assert order.equals("BDC");
  }
}
