package beanproof;

/** What the code that is assembled from a plan asks of the machine. */
final class Call {
  private Call() {}

  static native boolean drawBoolean();

  static native byte drawByte();

  static native char drawChar();

  static native short drawShort();

  static native int drawInt();

  static native long drawLong();

  static native float drawFloat();

  static native double drawDouble();

  static native String drawText();

  static native Object drawArray(Class<?> type);

  /** From 0 up to, but not including, {@code count}. */
  static native byte choose(int count);

  /** Null, but a {@code NullPointerException} on it is the caller's fault. */
  static native Object triedNull();

  static native Object arbitrary(Class<?> type, boolean mayBeNew);

  /** Gives up what is known of all that others can change: the statics, and what {@code object} leads to. */
  static native void expose(Object object);

  /** Ends the execution unless a call of the target on {@code receiver} runs the target. */
  static native void requireTarget(Object receiver);

  static native void enter();

  static native void returned();
}
