package beanproof.model.java.lang;

import beanproof.Console;
import beanproof.Vm;

/** Sets up only as much of {@code System} as the program uses. */
public final class SystemModel {
  private SystemModel() {}

  public static void initializeClass() {
    Object system = Vm.statics(System.class);
    Vm.set(system, "out", Vm.allocate(Console.class));
    Vm.set(system, "err", Vm.allocate(Console.class));
    Vm.set(system, "lineSeparator", "\n");
    Vm.call("java/lang/System.setJavaLangAccess()V");
  }

  public static void exit(int status) {
    beanproof.Lifecycle.shutDown();
  }
}
