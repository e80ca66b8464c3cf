import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;

/** Plain random values. They depend on the type alone: not on the code, nor on earlier calls. */
final class RandomValues {
  private static final int ONE_NULL_IN = 10;
  private static final int LONGEST = 8;
  private static final int SMALL = 10;
  private static final int DEEPEST = 3;

  private final SplittableRandom random;

  RandomValues(SplittableRandom random) {
    this.random = random;
  }

  Object[] arguments(Executable target, int depth) throws ReflectiveOperationException {
    // The generic types leave out the parameters that the compiler adds.
    Type[] types = target.getGenericParameterTypes();
    if (types.length != target.getParameterCount()) {
      types = target.getParameterTypes();
    }
    Object[] arguments = new Object[types.length];
    for (int index = 0; index < types.length; index++) {
      arguments[index] = value(types[index], depth);
    }
    return arguments;
  }

  private Object value(Type type, int depth) throws ReflectiveOperationException {
    boolean isNull = depth > DEEPEST || random.nextInt(ONE_NULL_IN) == 0;
    return isNull && !erasure(type).isPrimitive() ? null : instance(type, depth);
  }

  /** Null only for a type that it has no way to make. */
  Object instance(Type generic, int depth) throws ReflectiveOperationException {
    Class<?> type = erasure(generic);
    if (type.isPrimitive()) {
      type = MethodType.methodType(type).wrap().returnType();
    }
    if (type.isArray()) {
      Object array = Array.newInstance(type.getComponentType(), length());
      for (int index = 0; index < Array.getLength(array); index++) {
        Array.set(array, index, value(type.getComponentType(), depth + 1));
      }
      return array;
    }
    if (type.isEnum()) {
      return oneOf(type.getEnumConstants());
    }
    return switch (type.getName()) {
      case "java.lang.Boolean" -> random.nextBoolean();
      case "java.lang.Byte" -> (byte) integer();
      case "java.lang.Short" -> (short) integer();
      case "java.lang.Character" -> character();
      case "java.lang.Integer", "java.lang.Number" -> (int) integer();
      case "java.lang.Long" -> integer();
      case "java.lang.Float" ->
          random.nextBoolean() ? small() : Float.intBitsToFloat(random.nextInt());
      case "java.lang.Double" ->
          random.nextBoolean() ? small() : Double.longBitsToDouble(random.nextLong());
      case "java.lang.String", "java.lang.Comparable" -> string();
      case "java.lang.StringBuilder", "java.lang.Appendable" -> new StringBuilder(string());
      case "java.lang.CharSequence" -> oneOf(string(), new StringBuilder(string()));
      case "java.lang.Object" -> oneOf(string(), (int) integer());
      case "java.lang.Class" -> oneOf(Object.class, String.class, Integer.class);
      case "java.lang.Iterable", "java.util.Collection", "java.util.List" -> list(generic, depth);
      case "java.util.Iterator" -> list(generic, depth).iterator();
      case "java.util.Set" -> new HashSet<>(list(generic, depth));
      case "java.util.Map" -> map(generic, depth);
      case "java.util.Locale" -> oneOf(Locale.ROOT, Locale.US);
      case "java.util.Random" -> new Random(random.nextLong());
      case "java.math.BigDecimal" -> BigDecimal.valueOf(integer(), small());
      case "java.nio.charset.Charset" -> oneOf(StandardCharsets.UTF_8, StandardCharsets.US_ASCII);
      default -> constructed(type, depth);
    };
  }

  /** No other class of the JDK is made, because some of its constructors open files or sockets. */
  private Object constructed(Class<?> type, int depth) throws ReflectiveOperationException {
    Constructor<?>[] constructors = type.getConstructors();
    if (type.getModule().isNamed() || constructors.length == 0) {
      return null;
    }
    Constructor<?> constructor = constructors[random.nextInt(constructors.length)];
    return constructor.newInstance(arguments(constructor, depth + 1));
  }

  private List<Object> list(Type type, int depth) throws ReflectiveOperationException {
    List<Object> list = new ArrayList<>();
    for (int left = length(); left > 0; left--) {
      list.add(value(typeArgument(type, 0), depth + 1));
    }
    return list;
  }

  private Map<Object, Object> map(Type type, int depth) throws ReflectiveOperationException {
    Map<Object, Object> map = new HashMap<>();
    for (Object key : list(type, depth)) {
      map.put(key, value(typeArgument(type, 1), depth + 1));
    }
    return map;
  }

  private String string() {
    char[] characters = new char[length()];
    for (int index = 0; index < characters.length; index++) {
      characters[index] = character();
    }
    return new String(characters);
  }

  /** Mostly ASCII. */
  private char character() {
    return (char) random.nextInt(random.nextInt(8) == 0 ? 1 << 16 : 1 << 7);
  }

  private long integer() {
    return random.nextBoolean() ? small() : random.nextLong();
  }

  private int small() {
    return random.nextInt(-SMALL, SMALL + 1);
  }

  private int length() {
    return random.nextInt(LONGEST + 1);
  }

  private Object oneOf(Object... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static Type typeArgument(Type type, int index) {
    return type instanceof ParameterizedType known
        ? known.getActualTypeArguments()[index]
        : Object.class;
  }

  private static Class<?> erasure(Type type) {
    if (type instanceof ParameterizedType parameterized) {
      return erasure(parameterized.getRawType());
    } else if (type instanceof GenericArrayType array) {
      return erasure(array.getGenericComponentType()).arrayType();
    } else if (type instanceof TypeVariable<?> variable) {
      return erasure(variable.getBounds()[0]);
    } else if (type instanceof WildcardType wildcard) {
      return erasure(wildcard.getUpperBounds()[0]);
    }
    return (Class<?>) type;
  }
}
