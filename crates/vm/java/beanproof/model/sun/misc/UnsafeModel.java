package beanproof.model.sun.misc;

import beanproof.Vm;

/** It would show the program the layout of objects, which is the JVM's own. */
public final class UnsafeModel {
  private UnsafeModel() {}

  public static void initializeClass() {
    throw Vm.unsupported("sun.misc.Unsafe");
  }
}
