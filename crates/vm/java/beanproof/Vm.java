package beanproof;

/** What the Java half of the machine can ask of the Rust half. No access is checked. */
public final class Vm {
  private Vm() {}

  /** Never runs. A frame of it marks the initialization of a class. */
  static void initializing(int classId) {}

  static native void enterMain();

  /** Ends the execution. */
  public static native void halt();

  public static native void initialize(Class<?> type);

  /** A class that Java code cannot name, written {@code pkg/Class}. It is not initialized. */
  public static native Class<?> jdkClass(String name);

  /** Calls {@code values()} of an enum. */
  public static native Object[] enumValues(Class<?> type);

  /** An instance on which no constructor has run. */
  public static native <T> T allocate(Class<T> type);

  /** A new instance of the class of {@code java.base} with this binary name, or null if there is no such class. */
  public static native Object construct(String name);

  /** Takes both sides of a choice of the JVM's. {@code what} completes "it depends on ...". */
  static native boolean jvmChooses(String what);

  /** An arbitrary string, which may be null. */
  static native String anyText();

  public static native void relyOnDefaultCharset();

  public static native void relyOnDefaultProviders();

  /** Stands for the static fields of a class in {@link #get} and {@link #set}. */
  public static native Object statics(Class<?> type);

  public static native <T> T get(Object object, String field);

  public static native void set(Object object, String field, Object value);

  public static native void set(Object object, String field, int value);

  public static native void set(Object object, String field, long value);

  /** Reads a {@code boolean} field. */
  public static native boolean isSet(Object object, String field);

  /** Whether this JDK gives {@code object} such a field. */
  public static native boolean has(Object object, String field);

  /** Runs the bytecode of a {@code void} method, written {@code pkg/Class.name()V}. A receiver comes first. */
  public static native void call(String method);

  public static native void call(String method, Object first);

  public static native void call(String method, Object first, long second);

  public static native void call(String method, Object first, Object second);

  public static native void call(String method, Object first, Object second, Object third);

  /** As {@link #call}, for a method that returns a reference. */
  public static native Object evaluate(String method, Object first);

  /** A new string, where null counts as "null". */
  static native String concat(String first, String second);

  /** A new string with the content of the caller's constant, which stays out of the string pool. */
  static native String unpooledConstant(int index);

  /** Ends the path. The result lets the caller write {@code throw}. */
  public static native Error unsupported(String what);
}
