// valid-assert: safe
// no-runtime-exception: safe
// One thread has a name, a group, locals, monitors and an interrupt flag, as on a JVM.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    Thread main = Thread.currentThread();
    assert main.getName().equals("main") && main.getThreadGroup().getName().equals("main");
    assert main.isAlive() && !main.isDaemon() && main.getPriority() == 5 && main.getState() == Thread.State.RUNNABLE;
    assert new Thread().getName().equals("Thread-0");
    ThreadLocal<Integer> local = ThreadLocal.withInitial(() -> 1);
    int value = Verifier.nondetInt();
    assert local.get() == 1;
    local.set(value);
    assert local.get() == value && !Thread.holdsLock(local);
    synchronized (local) {
      assert Thread.holdsLock(local);
      local.notifyAll();
      local.wait(1);
    }
    main.interrupt();
    try {
      Thread.sleep(1);
      assert false;
    } catch (InterruptedException expected) {
      assert !main.isInterrupted();
    }
  }
}
