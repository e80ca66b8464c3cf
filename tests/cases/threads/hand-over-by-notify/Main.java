// valid-assert: violation
// no-runtime-exception: unknown
// reason: threads
// Two threads wait for each other before the assertion fails.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static final Object LOCK = new Object();
  static int stage;

  static void advance(int from) {
    synchronized (LOCK) {
      try {
        while (stage != from) {
          LOCK.wait();
        }
      } catch (InterruptedException interrupted) {
        return;
      }
      stage++;
      LOCK.notifyAll();
    }
  }

  public static void main(String[] args) throws Exception {
    int input = Verifier.nondetInt();
    new Thread(() -> {
      advance(1);
      advance(3);
      assert input != 77;
    }).start();
    advance(0);
    advance(2);
  }
}
