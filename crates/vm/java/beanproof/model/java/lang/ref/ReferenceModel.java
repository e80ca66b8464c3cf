package beanproof.model.java.lang.ref;

import beanproof.Vm;
import java.lang.ref.Reference;

/** References, without the thread that enqueues them. */
public final class ReferenceModel {
  private ReferenceModel() {}

  public static void initializeClass() {}

  public static boolean refersTo0(Reference<?> reference, Object object) {
    return Vm.evaluate("java/lang/ref/Reference.get()Ljava/lang/Object;", reference) == object;
  }

  public static void clear0(Reference<?> reference) {
    Vm.set(reference, "referent", null);
  }
}
