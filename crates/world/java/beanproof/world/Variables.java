package beanproof.world;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.Map;
import java.util.Set;

/** The environment variables: each is missing or has any value, and keeps that for the whole execution. */
final class Variables extends AbstractMap<String, String> {
  private static Known known;
  private static Map<String, String> all;

  /** A list, since a name may be symbolic, and hashing it would fork. */
  private static final class Known {
    final String name;
    final String value;
    final Known next;

    Known(String name, String value, Known next) {
      this.name = name;
      this.value = value;
      this.next = next;
    }
  }

  static synchronized Map<String, String> all() {
    if (all == null) {
      all = Collections.unmodifiableMap(new Variables());
    }
    return all;
  }

  static synchronized String value(String name) {
    if (name.indexOf('=') >= 0 || name.indexOf(0) >= 0) {
      return null;
    }
    for (Known entry = known; entry != null; entry = entry.next) {
      if (entry.name.equals(name)) {
        return entry.value;
      }
    }
    boolean isSet = Choice.flag("whether the environment variable %s is set", name);
    known = new Known(name, isSet ? Choice.text("the environment variable %s", name, Integer.MAX_VALUE) : null, known);
    return known.value;
  }

  @Override public String get(Object name) { return value((String) name); }
  @Override public boolean containsKey(Object name) { return get(name) != null; }

  /** The analysis ends the path here. */
  @Override public Set<Entry<String, String>> entrySet() { return System.getenv().entrySet(); }
}
