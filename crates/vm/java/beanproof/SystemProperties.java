package beanproof;

import java.util.Properties;

/**
 * The system properties, each of which is found out when it is first used. A method that needs all of them ends the
 * path. To the program its class is {@code Properties}.
 */
@SuppressWarnings("serial")
final class SystemProperties extends Properties {
  private static Settings known = new Settings("line.separator", System.lineSeparator(), null);

  static {
    Vm.set(Vm.statics(System.class), "props", Vm.allocate(SystemProperties.class));
  }

  /** The value with which the JVM starts, or null. */
  private static native String initialValue(String key);

  private static native void noteUse(String key);

  private static Settings entry(Object key) {
    key.getClass();
    if (key instanceof String name) {
      noteUse(name);
    }
    Settings entry = Settings.find(known, key);
    if (entry == null) {
      entry = known = new Settings(key, key instanceof String name ? initialValue(name) : null, known);
    }
    return entry;
  }

  private static Object exchange(Object key, Object value) {
    Settings entry = entry(key);
    Object previous = entry.value;
    entry.value = value;
    return previous;
  }

  @Override public Object get(Object key) { return entry(key).value; }
  @Override public boolean containsKey(Object key) { return get(key) != null; }
  @Override public String getProperty(String key) { return get(key) instanceof String value ? value : null; }
  @Override public Object remove(Object key) { return exchange(key, null); }

  @Override
  public Object put(Object key, Object value) {
    if (key == null || value == null) {
      throw new NullPointerException();
    }
    return exchange(key, value);
  }
}
