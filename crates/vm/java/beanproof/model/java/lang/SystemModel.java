package beanproof.model.java.lang;

import beanproof.Console;
import beanproof.Environment;
import beanproof.Vm;
import java.io.InputStream;
import java.io.PrintStream;

/** Sets up only as much of {@code System} as the program uses. */
public final class SystemModel {
  private SystemModel() {}

  public static void initializeClass() {
    Object system = Vm.statics(System.class);
    Vm.set(system, "out", Vm.allocate(Console.class));
    Vm.set(system, "err", Vm.allocate(Console.class));
    Vm.set(system, "lineSeparator", new String("\n"));
    Vm.call("java/lang/System.setJavaLangAccess()V");
  }

  public static void setIn0(InputStream stream) {
    // The first read of the field installs standard input, so it must not come later.
    if (System.in != stream) {
      Vm.set(Vm.statics(System.class), "in", stream);
    }
  }

  public static void setOut0(PrintStream stream) {
    Vm.set(Vm.statics(System.class), "out", stream);
  }

  public static void setErr0(PrintStream stream) {
    Vm.set(Vm.statics(System.class), "err", stream);
  }

  public static String getenv(String name) {
    return Environment.variable(name);
  }
}
