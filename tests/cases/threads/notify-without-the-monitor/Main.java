// valid-assert: safe
// no-runtime-exception: violation
// The monitor is held on one path only.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    Object lock = new Object();
    synchronized (Verifier.nondetBoolean() ? lock : new Object()) {
      lock.notify();
    }
  }
}
