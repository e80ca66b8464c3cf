// valid-assert: unknown
// no-runtime-exception: safe
// reason: outside_world
// The user's name is the world's.

public class Main {
  public static void main(String[] args) throws Exception {
    assert !System.getProperty("user.name").equals("no such user");
  }
}
