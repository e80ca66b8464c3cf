package beanproof.model.jdk.internal.loader;

import beanproof.Vm;

/** The machine makes the built-in loaders, when they are asked for. */
public final class ClassLoadersModel {
  private ClassLoadersModel() {}

  public static void initializeClass() {}

  public static Object bootLoader() {
    throw Vm.unsupported("the resources and packages of the boot class loader");
  }
}
