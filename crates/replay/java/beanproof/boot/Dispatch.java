package beanproof.boot;

/** Joins {@code java.base}, where the patched {@code Thread} calls it in place of a thread's handler. */
public final class Dispatch {
    public static volatile Thread.UncaughtExceptionHandler observer;

    private Dispatch() {}

    public static void uncaughtException(Thread.UncaughtExceptionHandler handler, Thread thread, Throwable thrown) {
        if (observer != null) {
            observer.uncaughtException(thread, thrown);
        }
        handler.uncaughtException(thread, thrown);
    }
}
