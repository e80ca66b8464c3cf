package beanproof.model.jdk.internal.access;

import beanproof.Vm;

/** Initializes the providers of secrets without starting {@code java.lang.invoke}. */
public final class SharedSecretsModel {
  private SharedSecretsModel() {}

  public static void initializeClass() {}

  public static void ensureClassInitialized(Class<?> provider) {
    Vm.initialize(provider);
  }

  /** A JVM initializes {@code System} before any other class can ask. */
  public static Object getJavaLangAccess() {
    Vm.initialize(System.class);
    return Vm.get(Vm.statics(Vm.jdkClass("jdk/internal/access/SharedSecrets")), "javaLangAccess");
  }
}
