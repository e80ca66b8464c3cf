package beanproof;

/** A list of the properties or environment variables that an execution has touched. Names may be symbolic. */
final class Settings {
  final Object name;
  /** Null if the name is not set. */
  Object value;
  private final Settings older;

  Settings(Object name, Object value, Settings older) {
    this.name = name;
    this.value = value;
    this.older = older;
  }

  static Settings find(Settings list, Object name) {
    while (list != null && !name.equals(list.name)) {
      list = list.older;
    }
    return list;
  }
}
