// valid-assert: safe
// no-runtime-exception: safe
// What is the same in every run is known, and the program can set its own.

public class Main {
  public static void main(String[] args) throws Exception {
    assert System.getProperty("file.separator").equals("/") && System.getProperty("no.such.key") == null;
    System.setProperty("size", "12");
    assert Integer.getInteger("size", 5) == 12 && System.clearProperty("size").equals("12");
    assert System.getProperties().getProperty("size", "none").equals("none");
    assert System.getProperty("user.home") != null;
  }
}
