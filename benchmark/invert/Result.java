import java.lang.reflect.Array;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the Java condition that an expression has a given value. */
final class Result {
  private static final int LONGEST = 1000;

  private Result() {}

  /** Null if the value is too long for a task. */
  static String condition(String expression, Class<?> type, Object value) {
    if (value == null) {
      return expression + " == null";
    }
    if (type.isPrimitive()) {
      // `==` cannot tell the zeros apart, and never holds for NaN.
      boolean needsOrder = (value instanceof Double || value instanceof Float) && !(Math.abs(((Number) value).doubleValue()) > 0);
      return (needsOrder ? "Double.compare(%s, %s) == 0" : "%s == %s").formatted(expression, literal(value));
    }
    if (value instanceof IntStream numbers) {
      return condition(expression + ".toArray()", int[].class, numbers.toArray());
    }
    if (value instanceof Stream<?> lines) {
      return condition(expression + ".toArray(String[]::new)", String[].class, lines.toArray(String[]::new));
    }
    if (value instanceof Optional<?> optional) {
      return condition(expression + ".orElse(null)", Object.class, optional.orElse(null));
    }
    if (type.isArray()) {
      return Array.getLength(value) > LONGEST ? null : "java.util.Arrays.equals(%s, %s)".formatted(expression, literal(value));
    }
    if (value instanceof CharSequence text && text.length() > LONGEST) {
      return null;
    }
    if (value instanceof String || Domain.BOXES.containsValue(value.getClass())) {
      return "((Object) (%s)).equals(%s)".formatted(literal(value), expression);
    }
    return condition(expression + ".toString()", String.class, value.toString());
  }

  static String literal(Object value) {
    if (value instanceof String text) {
      StringBuilder escaped = new StringBuilder("\"");
      for (char unit : text.toCharArray()) {
        // javac reads a Unicode escape before the literal, so line ends and quotes need the octal form.
        boolean isPlain = unit >= ' ' && unit < 0x7F && unit != '"' && unit != '\\';
        escaped.append(isPlain ? String.valueOf(unit) : (unit < 0x100 ? "\\%03o" : "\\u%04x").formatted((int) unit));
      }
      return escaped.append('"').toString();
    }
    if (value.getClass().isArray()) {
      StringJoiner cells = new StringJoiner(", ", "new " + value.getClass().getSimpleName() + " {", "}");
      for (int at = 0; at < Array.getLength(value); at++) {
        cells.add(literal(Array.get(value, at)));
      }
      return cells.toString();
    }
    String type = value.getClass().getSimpleName();
    return switch (type) {
      case "Byte" -> "(byte) " + value;
      case "Short" -> "(short) " + value;
      case "Character" -> "(char) " + (int) (char) value;
      case "Long" -> value + "L";
      case "Float", "Double" -> real(type, ((Number) value).doubleValue());
      default -> value.toString();
    };
  }

  private static String real(String type, double value) {
    if (Double.isFinite(value)) {
      return Double.toHexString(value) + type.charAt(0);
    }
    return type + (Double.isNaN(value) ? ".NaN" : value > 0 ? ".POSITIVE_INFINITY" : ".NEGATIVE_INFINITY");
  }
}
