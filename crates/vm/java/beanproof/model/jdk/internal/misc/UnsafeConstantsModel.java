package beanproof.model.jdk.internal.misc;

import beanproof.Vm;

/** The values that a 64-bit, little-endian JVM puts there. */
public final class UnsafeConstantsModel {
  private UnsafeConstantsModel() {}

  public static void initializeClass() {
    Object constants = Vm.statics(Vm.jdkClass("jdk/internal/misc/UnsafeConstants"));
    Vm.set(constants, "ADDRESS_SIZE0", 8);
    Vm.set(constants, "PAGE_SIZE", 4096);
    Vm.set(constants, "UNALIGNED_ACCESS", 1);
  }
}
