import java.lang.reflect.Array;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The values of one parameter type.
 *
 * @param draw picks a random one
 * @param any a Java expression that can be each of them, by calls of {@code Verifier} and of {@link #HELPERS}
 */
record Domain(Function<Random, Object> draw, String any) {
  private static final int LONGEST_ARRAY = 32;
  private static final List<String> CHARSETS = List.of("US-ASCII", "ISO-8859-1", "UTF-8", "UTF-16");
  private static final List<String> LANGUAGES = List.of("en", "de", "tr");
  private static final List<String> PATTERNS = List.of("%s", "<%5s>", "%d%%", "[a-m]+", "\\d", ".", " ", ",", "\\t");
  private static final double[] FLOAT_EDGES = {0.0, -0.0, 1.0, Double.NaN, Double.POSITIVE_INFINITY, Double.MIN_VALUE};

  static final Map<Class<?>, Class<?>> BOXES = Map.of(
      boolean.class, Boolean.class, byte.class, Byte.class, char.class, Character.class, short.class, Short.class,
      int.class, Integer.class, long.class, Long.class, float.class, Float.class, double.class, Double.class);

  /** The methods that each task has besides {@code main}. */
  static final String HELPERS = """
        static int below(int end) {
          int number = Verifier.nondetInt();
          Verifier.assume(0 <= number && number < end);
          return number;
        }
      """ + arrayHelper("byte", "Byte") + arrayHelper("char", "Char") + arrayHelper("String", "String");

  private static String arrayHelper(String element, String input) {
    return """
          static %1$s[] any%2$ss() {
            %1$s[] array = new %1$s[below(%3$d)];
            for (int at = 0; at < array.length; at++) array[at] = Verifier.nondet%2$s();
            return array;
          }
        """.formatted(element, input, LONGEST_ARRAY + 1);
  }

  static String inputMethod(Class<?> type) {
    String name = type.getSimpleName();
    return "nondet" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  /** Null for a type that no input can stand for. */
  static Domain of(Class<?> type) {
    for (var box : BOXES.entrySet()) {
      if (type == box.getKey() || type == box.getValue()) {
        return new Domain(random -> primitive(box.getKey(), random), "Verifier." + inputMethod(box.getKey()) + "()");
      }
    }
    Domain string = new Domain(Domain::string, "Verifier.nondetString()");
    return switch (type.getSimpleName()) {
      case "String", "CharSequence", "Object" -> string;
      case "StringBuilder" -> string.map(text -> new StringBuilder((String) text), "new StringBuilder(%s)");
      case "StringBuffer" -> string.map(text -> new StringBuffer((String) text), "new StringBuffer(%s)");
      case "byte[]" -> array(byte.class, "anyBytes()");
      case "char[]" -> array(char.class, "anyChars()");
      case "CharSequence[]", "Object[]" -> array(String.class, "anyStrings()");
      case "Iterable" -> of(Object[].class).map(all -> Arrays.asList((Object[]) all), "java.util.Arrays.asList(%s)");
      case "Charset" -> oneOf(CHARSETS).map(name -> Charset.forName((String) name), "java.nio.charset.Charset.forName(%s)");
      case "Locale" -> oneOf(LANGUAGES).map(tag -> Locale.forLanguageTag((String) tag), "java.util.Locale.forLanguageTag(%s)");
      default -> null;
    };
  }

  private Domain map(Function<Object, Object> convert, String expression) {
    return new Domain(draw.andThen(convert), expression.formatted(any));
  }

  private static Domain oneOf(List<String> names) {
    String listed = names.stream().map(Result::literal).collect(Collectors.joining(", "));
    return new Domain(random -> pick(names, random), "new String[] {%s}[below(%d)]".formatted(listed, names.size()));
  }

  private static Domain array(Class<?> element, String any) {
    return new Domain(random -> {
      Object array = Array.newInstance(element, random.nextInt(element.isPrimitive() ? 13 : 4));
      for (int at = 0; at < Array.getLength(array); at++) {
        Array.set(array, at, of(element).draw.apply(random));
      }
      return array;
    }, any);
  }

  private static String pick(List<String> names, Random random) {
    return names.get(random.nextInt(names.size()));
  }

  private static Object primitive(Class<?> type, Random random) {
    return switch (type.getName()) {
      case "boolean" -> random.nextBoolean();
      case "byte" -> (byte) random.nextInt();
      case "char" -> unit(random);
      case "short" -> (short) random.nextInt();
      case "int" -> integer(random);
      case "long" -> random.nextBoolean() ? random.nextLong() : (long) integer(random);
      case "float" -> random.nextInt(5) == 0 ? Float.intBitsToFloat(random.nextInt()) : (float) real(random);
      default -> random.nextInt(5) == 0 ? Double.longBitsToDouble(random.nextLong()) : real(random);
    };
  }

  /** Indices, radixes and code points are frequent, since most other numbers make the methods that take them throw. */
  private static int integer(Random random) {
    return switch (random.nextInt(8)) {
      case 0, 1, 2 -> random.nextInt(8);
      case 3 -> random.nextInt(-4, 37);
      case 4 -> unit(random);
      case 5 -> random.nextInt(0x20000);
      default -> random.nextInt();
    };
  }

  private static double real(Random random) {
    return random.nextInt(12) == 0
        ? FLOAT_EDGES[random.nextInt(FLOAT_EDGES.length)]
        : random.nextGaussian() * Math.pow(10, random.nextInt(-1, 5));
  }

  private static char unit(Random random) {
    return (char) switch (random.nextInt(8)) {
      case 0 -> random.nextInt(0x10000);
      case 1 -> random.nextInt(0x600);
      default -> random.nextInt(' ', 0x7F);
    };
  }

  private static String string(Random random) {
    return switch (random.nextInt(12)) {
      case 0 -> Long.toString(random.nextLong() >> random.nextInt(64));
      case 1 -> Integer.toString(random.nextInt(128), random.nextBoolean() ? 10 : 16);
      case 2 -> Double.toString(real(random));
      case 3 -> pick(random.nextBoolean() ? PATTERNS : CHARSETS, random);
      case 4 -> String.valueOf(unit(random));
      default -> text(random);
    };
  }

  private static String text(Random random) {
    StringBuilder text = new StringBuilder();
    boolean isAscii = random.nextBoolean();
    for (int left = random.nextInt(random.nextInt(16) == 0 ? 300 : 16); left > 0; left--) {
      switch (random.nextInt(16)) {
        case 0 -> text.append(" \t\n".charAt(random.nextInt(3)));
        case 1 -> text.appendCodePoint(isAscii ? ' ' : random.nextInt(0x10000, 0x20000));
        default -> text.append(isAscii ? (char) random.nextInt(' ', 0x7F) : unit(random));
      }
    }
    return text.toString();
  }
}
