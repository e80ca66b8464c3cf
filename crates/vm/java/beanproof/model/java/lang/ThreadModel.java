package beanproof.model.java.lang;

import beanproof.Scheduler;

/** Hands the natives of {@code Thread} to the {@link Scheduler}, under the names that they have in each JDK. */
public final class ThreadModel {
  private ThreadModel() {}

  public static Thread currentThread() { return Scheduler.currentThread(); }
  public static Thread currentCarrierThread() { return Scheduler.currentThread(); }
  public static void start0(Thread thread) { Scheduler.start(thread); }
  public static void interrupt0(Thread thread) { Scheduler.interrupt(thread); }
  public static void yield() { Scheduler.yieldToOthers(); }
  public static void onSpinWait() { Scheduler.yieldToOthers(); }
  public static void sleep0(long nanoseconds) throws InterruptedException { Scheduler.sleep(); }
  public static void sleepNanos(long nanoseconds) throws InterruptedException { Scheduler.sleep(); }

  public static void sleep(long milliseconds) throws InterruptedException {
    if (milliseconds < 0) {
      throw new IllegalArgumentException("timeout value is negative");
    }
    Scheduler.sleep();
  }
}
