package beanproof.model.java.lang.ref;

import java.lang.ref.PhantomReference;

/** The natives that a phantom reference has of its own. */
public final class PhantomReferenceModel {
  private PhantomReferenceModel() {}

  public static boolean refersTo0(PhantomReference<?> reference, Object object) {
    return ReferenceModel.refersTo0(reference, object);
  }

  public static void clear0(PhantomReference<?> reference) {
    ReferenceModel.clear0(reference);
  }
}
