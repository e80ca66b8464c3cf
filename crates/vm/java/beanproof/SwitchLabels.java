package beanproof;

/** Whether the selector of a pattern switch matches a constant label. */
final class SwitchLabels {
  private SwitchLabels() {}

  static boolean isString(Object selector, String label) {
    return label.equals(selector);
  }

  static boolean isInteger(Object selector, int label) {
    return selector instanceof Number number && number.intValue() == label
        || selector instanceof Character character && character == label;
  }

  static boolean hasName(Object selector, String name) {
    return ((Enum<?>) selector).name().equals(name);
  }

  static boolean isConstant(Object selector, Class<?> type, String name) {
    return type.isInstance(selector) && hasName(selector, name);
  }
}
