package beanproof;

/** What a JVM does before and after {@code main}. */
public final class Lifecycle {
  private Lifecycle() {}

  static void boot() {
    Vm.initialize(String.class);
  }

  static void uncaught(Throwable exception) {
    Vm.checkUncaught(exception);
  }

  public static void shutDown() {
    Vm.halt();
  }
}
