// valid-assert: safe
// no-runtime-exception: violation
// A lock counts its holds, and a permit lets the next park through.

import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    ReentrantLock lock = new ReentrantLock();
    lock.lock();
    assert lock.tryLock() && lock.getHoldCount() == 2;
    LockSupport.unpark(Thread.currentThread());
    LockSupport.park();
    lock.unlock();
    lock.unlock();
    if (Verifier.nondetInt() == 3) {
      lock.unlock();
    }
  }
}
