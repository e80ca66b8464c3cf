package beanproof;

import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;

/** The JDK's {@code MethodAccessor} and {@code ConstructorAccessor}, which a subclass made at run time implements. */
public class Invoker {
  private Executable member;

  private Invoker() {}

  public Object invoke(Object receiver, Object[] arguments) throws InvocationTargetException {
    try {
      check(member, receiver, arguments);
    } catch (IllegalArgumentException mismatch) {
      throw withAnyCause(mismatch);
    }
    try {
      return call(member, receiver, arguments);
    } catch (Throwable thrown) {
      throw new InvocationTargetException(thrown);
    }
  }

  public Object newInstance(Object[] arguments) throws InvocationTargetException {
    return invoke(null, arguments);
  }

  /** Some releases name the failed cast or unboxing as the cause. */
  private static IllegalArgumentException withAnyCause(IllegalArgumentException mismatch) {
    String what = "the cause of an exception that reflection throws";
    if (Vm.jvmChooses(what)) {
      mismatch.initCause(Vm.jvmChooses(what) ? new NullPointerException(Vm.anyText()) : new ClassCastException(Vm.anyText()));
    }
    return mismatch;
  }

  /** Initializes the member's class, and throws if the receiver or the arguments do not fit. */
  private static native void check(Executable member, Object receiver, Object[] arguments);

  private static native Object call(Executable member, Object receiver, Object[] arguments);

  /** A box of the same value that may or may not be the cached one. */
  static native Object withAnyIdentity(Object box);
}
