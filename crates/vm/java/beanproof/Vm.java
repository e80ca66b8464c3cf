package beanproof;

/** What the Java half of the machine can ask of the Rust half. No access is checked. */
public final class Vm {
  private Vm() {}

  /** Never runs. A frame of it marks the initialization of a class. */
  static void initializing(int classId) {}

  static native void enterMain();

  /** Ends the execution. */
  public static native void halt();

  /** Ends the path with a failure if an exception of this kind must not leave a thread. */
  static native void checkUncaught(Throwable exception);

  public static native void initialize(Class<?> type);

  /** A class that Java code cannot name, written {@code pkg/Class}. It is not initialized. */
  public static native Class<?> jdkClass(String name);

  /** Calls {@code values()} of an enum. */
  public static native Object[] enumValues(Class<?> type);

  /** An instance on which no constructor has run. */
  public static native <T> T allocate(Class<T> type);

  /** Stands for the static fields of a class in {@link #get} and {@link #set}. */
  public static native Object statics(Class<?> type);

  public static native <T> T get(Object object, String field);

  public static native void set(Object object, String field, Object value);

  public static native void set(Object object, String field, int value);

  /** Runs the bytecode of a static {@code void} method, written {@code pkg/Class.name()V}. */
  public static native void call(String method);

  /** A new string, where null counts as "null". */
  static native String concat(String first, String second);

  /** A new string with the content of the caller's constant, which stays out of the string pool. */
  static native String unpooledConstant(int index);

  /** Ends the path. The result lets the caller write {@code throw}. */
  public static native Error unsupported(String what);
}
