// valid-assert: unknown
// no-runtime-exception: unknown
// reason: threads
// A spurious wake-up would reach the assertion.

public class Main {
  public static void main(String[] args) throws Exception {
    Object lock = new Object();
    synchronized (lock) {
      lock.wait();
    }
    assert false;
  }
}
