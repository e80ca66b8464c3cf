package beanproof;

/** What a JVM does before and after {@code main}, and at the end of every thread. */
public final class Lifecycle {
  private static Hook hooks;
  private static boolean isShuttingDown;
  /** A hook that runs with no other thread beside it, and so has one schedule. */
  private static Thread solitaryHook;

  private record Hook(Thread thread, Hook older) {}

  private Lifecycle() {}

  /** Ends the path with a failure if an exception of this kind must not leave a thread. */
  private static native void checkUncaught(Throwable exception);

  /** Whether the program has a hook, a handler or an error stream of its own. */
  private static native boolean outlivesErrors();

  private static native boolean hasEnteredMain();

  /** Whether the class of {@code object} has a method of this name from the program. */
  private static native boolean overrides(Object object, String method);

  private static native void leaveSchedulesOpen();

  static void boot() {
    Vm.initialize(String.class);
    // A StackOverflowError is made where there is no room for an initializer.
    Vm.initialize(Throwable.class);
  }

  static void runThread() {
    try {
      Thread.currentThread().run();
    } catch (Throwable exception) {
      uncaught(exception);
    }
    Scheduler.terminate();
    Scheduler.leave();
  }

  static void uncaught(Throwable exception) {
    checkUncaught(exception);
    if (!hasEnteredMain() && (outlivesErrors() || overrides(exception, "printStackTrace"))) {
      World.leaveOpen("how the launcher reports an exception that is thrown before main");
    }
    try {
      if (outlivesErrors() || Scheduler.hasThreads() && !Scheduler.isAlone()) {
        Thread thread = Thread.currentThread();
        thread.getUncaughtExceptionHandler().uncaughtException(thread, exception);
      } else {
        exception.printStackTrace(System.err);
      }
    } catch (Throwable ignored) {
      // As the JVM does with whatever a handler throws.
    }
  }

  static void endMain() {
    if (Scheduler.hasThreads()) {
      Scheduler.terminate();
      Scheduler.awaitUserThreads();
    }
    shutDown();
  }

  public static void shutDown() {
    // A second exit waits for the first, which waits for the hooks.
    if (!isShuttingDown) {
      isShuttingDown = true;
      runHooks();
    }
    Vm.halt();
  }

  private static void runHooks() {
    if (hooks != null && hooks.older == null && Scheduler.isAlone() && !overrides(hooks.thread, "start")) {
      solitaryHook = hooks.thread;
    } else if (hooks != null) {
      leaveSchedulesOpen();
    }
    try {
      for (Hook hook = hooks; hook != null; hook = hook.older) {
        hook.thread.start();
      }
    } catch (Throwable ignored) {
      // As the JVM does with a hook that cannot be started.
    }
    for (Hook hook = hooks; hook != null; hook = hook.older) {
      Scheduler.awaitEndOf(hook.thread);
    }
  }

  static void noteStart(Thread thread) {
    if (thread != solitaryHook) {
      leaveSchedulesOpen();
    }
  }

  public static void addHook(Thread thread) {
    refuseIfShuttingDown();
    if (thread.isAlive()) {
      throw new IllegalArgumentException("Hook already running");
    }
    if (without(hooks, thread) != hooks) {
      throw new IllegalArgumentException("Hook previously registered");
    }
    hooks = new Hook(thread, hooks);
  }

  public static boolean removeHook(Thread thread) {
    refuseIfShuttingDown();
    if (thread == null) {
      throw new NullPointerException();
    }
    Hook before = hooks;
    hooks = without(hooks, thread);
    return hooks != before;
  }

  /** Returns {@code list} itself if {@code thread} is not in it. */
  private static Hook without(Hook list, Thread thread) {
    if (list == null || list.thread == thread) {
      return list == null ? null : list.older;
    }
    Hook older = without(list.older, thread);
    return older == list.older ? list : new Hook(list.thread, older);
  }

  private static void refuseIfShuttingDown() {
    if (isShuttingDown) {
      throw new IllegalStateException("Shutdown in progress");
    }
  }
}
