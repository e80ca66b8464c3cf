package beanproof;

import java.lang.reflect.Field;

/** The JDK's {@code FieldAccessor}, which a subclass made at run time implements. */
public class FieldAccess {
  Field member;
  boolean isReadOnly;

  private FieldAccess() {}

  public native Object get(Object receiver);
  public native boolean getBoolean(Object receiver);
  public native byte getByte(Object receiver);
  public native char getChar(Object receiver);
  public native short getShort(Object receiver);
  public native int getInt(Object receiver);
  public native long getLong(Object receiver);
  public native float getFloat(Object receiver);
  public native double getDouble(Object receiver);

  public native void set(Object receiver, Object value);
  public native void setBoolean(Object receiver, boolean value);
  public native void setByte(Object receiver, byte value);
  public native void setChar(Object receiver, char value);
  public native void setShort(Object receiver, short value);
  public native void setInt(Object receiver, int value);
  public native void setLong(Object receiver, long value);
  public native void setFloat(Object receiver, float value);
  public native void setDouble(Object receiver, double value);
}
