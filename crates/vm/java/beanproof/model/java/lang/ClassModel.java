package beanproof.model.java.lang;

import beanproof.Vm;

/** Finds the constants of an enum without starting reflection. */
public final class ClassModel {
  private ClassModel() {}

  public static Object[] getEnumConstantsShared(Class<?> type) {
    Object[] constants = Vm.get(type, "enumConstants");
    if (constants == null && type.isEnum()) {
      try {
        constants = Vm.enumValues(type);
      } catch (RuntimeException beforeTheConstantsExist) {
        return null;
      }
      Vm.set(type, "enumConstants", constants);
    }
    return constants;
  }
}
