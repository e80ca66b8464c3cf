package beanproof.model.java.lang;

import beanproof.Lifecycle;
import beanproof.Vm;
import beanproof.World;

/** The end of the JVM, and the machine that it runs on. */
public final class RuntimeModel {
  private RuntimeModel() {}

  public static void exit(Runtime runtime, int status) { Lifecycle.shutDown(); }
  public static void halt(Runtime runtime, int status) { Vm.halt(); }
  public static void addShutdownHook(Runtime runtime, Thread hook) { Lifecycle.addHook(hook); }
  public static boolean removeShutdownHook(Runtime runtime, Thread hook) { return Lifecycle.removeHook(hook); }

  public static long freeMemory(Runtime runtime) { return anyAmount(); }
  public static long totalMemory(Runtime runtime) { return anyAmount(); }
  public static long maxMemory(Runtime runtime) { return anyAmount(); }

  private static long anyAmount() {
    return World.anyLong("the JVM's memory") >>> 1;
  }
}
