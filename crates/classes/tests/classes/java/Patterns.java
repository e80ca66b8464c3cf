/** A record pattern brings a handler that lies outside its statement. Marked as in Asserts. */
public class Patterns {
  record Box(Object content) {}

  static void endless(Object o) {
    while (true) {
      assert o instanceof Box(String s) && s.isEmpty(); // site
    }
  }

  static void thenByHand(Object o) {
    assert o instanceof Box(Box(Integer i)) && i > 0 : o instanceof Box(String s) ? s : ""; // site
    throw new AssertionError();
  }

  public static void main(String[] args) {}
}
