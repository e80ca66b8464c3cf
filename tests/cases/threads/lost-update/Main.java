// valid-assert: unknown
// no-runtime-exception: unknown
// reason: threads
// The assertion holds on the schedule that beanproof follows, and fails on another.

public class Main {
  static int count;

  public static void main(String[] args) throws Exception {
    Thread other = new Thread(() -> count++);
    other.start();
    count++;
    other.join();
    assert count == 2;
  }
}
