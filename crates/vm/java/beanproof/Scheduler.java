package beanproof;

/**
 * The program's threads, on one schedule: a thread runs until it waits or ends, and then the next one that can run
 * does. Time passes only when none can.
 */
public final class Scheduler {
  // HotSpot's values for `threadStatus`.
  private static final int RUNNABLE = 5;
  private static final int TERMINATED = 2;

  /** What a parked thread waits for. */
  private static final Object PERMIT = new Object();
  /** What the thread that shuts the JVM down waits for. */
  private static final Object END_OF_A_THREAD = new Object();

  /** Null until the program needs a {@code Thread}. */
  private static Task current;

  /** A thread that is alive. The tasks form a ring. */
  private static final class Task {
    Thread thread;
    Task next = this;
    /** Null if the thread can run. */
    Object awaited;
    boolean isTimed;
    boolean hasPermit;
  }

  private Scheduler() {}

  /** Gives {@code thread} a stack on which {@link Lifecycle#runThread} is about to start. */
  private static native void createStack(Thread thread);

  private static native void switchStacks(Thread from, Thread to);

  private static native boolean holdsAnyLock();

  /** Ends the path with a reason. */
  private static native Error waitsForever();

  public static Thread currentThread() {
    if (current == null) {
      createMainThread();
    }
    return current.thread;
  }

  static boolean hasThreads() {
    return current != null;
  }

  static boolean isAlone() {
    return current.next == current;
  }

  private static void createMainThread() {
    Task main = new Task();
    main.thread = Vm.allocate(Thread.class);
    ThreadGroup system = Vm.allocate(ThreadGroup.class);
    Vm.call("java/lang/ThreadGroup.<init>()V", system);
    // A thread inherits from the current one, so the first thread inherits from itself.
    current = main;
    if (Vm.has(main.thread, "priority")) {
      Vm.set(main.thread, "priority", Thread.NORM_PRIORITY);
    }
    ThreadGroup group = new ThreadGroup(system, new String("main"));
    String constructor = "java/lang/Thread.<init>(Ljava/lang/ThreadGroup;Ljava/lang/String;)V";
    Vm.call(constructor, main.thread, group, new String("main"));
    if (Vm.has(group, "threads")) {
      Vm.call("java/lang/ThreadGroup.add(Ljava/lang/Thread;)V", group, main.thread);
    }
    // Anything but a class loader stands for the application's, which is made when the program asks for it.
    Vm.set(main.thread, "contextClassLoader", main);
    setStatus(main.thread, RUNNABLE);
  }

  static ClassLoader applicationLoader() {
    return ClassLoader.getSystemClassLoader();
  }

  private static void setStatus(Thread thread, int status) {
    Vm.set(Vm.has(thread, "holder") ? Vm.get(thread, "holder") : thread, "threadStatus", status);
    Vm.set(thread, "eetop", status == TERMINATED ? 0L : 1L);
  }

  public static void start(Thread thread) {
    Lifecycle.noteStart(thread);
    createStack(thread);
    Task task = new Task();
    task.thread = thread;
    task.next = current;
    before(current).next = task;
    setStatus(thread, RUNNABLE);
  }

  private static Task before(Task task) {
    Task previous = task;
    while (previous.next != task) {
      previous = previous.next;
    }
    return previous;
  }

  /** Marks the current thread as ended. Its stack runs on, to {@link #leave} or to shut the JVM down. */
  static void terminate() {
    Vm.call("java/lang/Thread.exit()V", current.thread);
    setStatus(current.thread, TERMINATED);
    wake(current.thread, true);
    wake(END_OF_A_THREAD, true);
  }

  /** Never returns. */
  static void leave() {
    before(current).next = current.next;
    current = current.next;
    runNext(null, current);
  }

  /** Waits until no thread is left that keeps the JVM alive. */
  static void awaitUserThreads() {
    Task task = current.next;
    while (task != current) {
      task = task.thread.isDaemon() ? task.next : awaitAnEnd().next;
    }
  }

  static void awaitEndOf(Thread thread) {
    while (thread.isAlive()) {
      awaitAnEnd();
    }
  }

  private static Task awaitAnEnd() {
    block(END_OF_A_THREAD, false);
    return current;
  }

  private static void block(Object awaited, boolean isTimed) {
    current.awaited = awaited;
    current.isTimed = isTimed;
    runNext(current.thread, current.next);
  }

  private static void runNext(Thread suspended, Task first) {
    Task next = find(first, false);
    if (next == null && (next = find(first, true)) == null) {
      throw waitsForever();
    }
    next.awaited = null;
    current = next;
    if (next.thread != suspended) {
      switchStacks(suspended, next.thread);
    }
  }

  private static Task find(Task first, boolean afterTimeOut) {
    Task task = first;
    do {
      if (task.awaited == null || afterTimeOut && task.isTimed) {
        return task;
      }
      task = task.next;
    } while (task != first);
    return null;
  }

  private static Task taskOf(Object thread) {
    Task task = current;
    while (task != null && task.thread != thread) {
      task = task.next == current ? null : task.next;
    }
    return task;
  }

  public static void wake(Object awaited, boolean all) {
    for (Task task = current; task != null; task = task.next == current ? null : task.next) {
      if (task.awaited == awaited) {
        task.awaited = null;
        if (!all) {
          return;
        }
      }
    }
  }

  public static void await(Object monitor, boolean isTimed) throws InterruptedException {
    throwIfInterrupted(null);
    block(monitor, isTimed);
    throwIfInterrupted(null);
  }

  public static void sleep() throws InterruptedException {
    String message = new String("sleep interrupted");
    throwIfInterrupted(message);
    yieldToOthers();
    throwIfInterrupted(message);
  }

  /** Monitors keep no thread out here, so a thread that holds one runs on. */
  public static void yieldToOthers() {
    if (current != null && !holdsAnyLock()) {
      block(current, true);
    }
  }

  private static void throwIfInterrupted(String message) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException(message);
    }
  }

  public static void park(boolean isTimed) {
    Thread thread = currentThread();
    if (!current.hasPermit && !Vm.isSet(thread, "interrupted")) {
      block(PERMIT, isTimed);
    }
    current.hasPermit = false;
  }

  public static void unpark(Object thread) {
    Task task = taskOf(thread);
    if (task != null) {
      task.hasPermit = true;
      task.awaited = task.awaited == PERMIT ? null : task.awaited;
    }
  }

  public static void interrupt(Thread thread) {
    Task task = taskOf(thread);
    if (task != null) {
      task.hasPermit = true;
      task.awaited = null;
    }
  }
}
