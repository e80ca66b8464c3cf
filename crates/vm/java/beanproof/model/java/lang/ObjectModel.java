package beanproof.model.java.lang;

import beanproof.Scheduler;

/** Waiting on a monitor. */
public final class ObjectModel {
  private ObjectModel() {}

  public static void wait(Object monitor, long milliseconds) throws InterruptedException {
    if (milliseconds < 0) {
      throw new IllegalArgumentException("timeout value is negative");
    }
    checkOwner(monitor);
    Scheduler.await(monitor, milliseconds != 0);
  }

  public static void notify(Object monitor) {
    checkOwner(monitor);
    Scheduler.wake(monitor, false);
  }

  public static void notifyAll(Object monitor) {
    checkOwner(monitor);
    Scheduler.wake(monitor, true);
  }

  private static void checkOwner(Object monitor) {
    if (!Thread.holdsLock(monitor)) {
      throw new IllegalMonitorStateException("current thread is not owner");
    }
  }
}
