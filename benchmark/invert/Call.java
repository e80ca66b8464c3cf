import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A public method of {@code owner}, and the program that asks for arguments which give one of its results. */
record Call(Class<?> owner, Method method) {
  /** The result is picked among the distinct ones of this many calls, so that a rare one has its chance. */
  private static final int RETURNING_DRAWS = 30;
  private static final int MOST_DRAWS = 20_000;

  /** Says why a method makes no task. */
  static final class Undrivable extends Exception {
    private static final long serialVersionUID = 1;

    Undrivable(String why) {
      super(why);
    }
  }

  static Stream<Call> allOf(Class<?> owner) {
    List<Method> methods = List.of(owner.getMethods());
    return methods.stream()
        .filter(method -> method.getDeclaringClass() != Object.class)
        .filter(method -> !method.isBridge() || methods.stream().noneMatch(target -> bridges(method, target)))
        .map(method -> new Call(owner, method));
  }

  /** The bridges that remain make public what a hidden superclass declares. */
  private static boolean bridges(Method bridge, Method target) {
    Class<?>[] wide = bridge.getParameterTypes();
    Class<?>[] narrow = target.getParameterTypes();
    return !target.isBridge() && target.getName().equals(bridge.getName()) && wide.length == narrow.length
        && IntStream.range(0, wide.length).allMatch(at -> wide[at].isAssignableFrom(narrow[at]));
  }

  /** Such as {@code String/indexOf-int-int}. */
  String name() {
    Stream<String> parameters = Arrays.stream(method.getParameterTypes()).map(type -> "-" + type.getSimpleName());
    return owner.getSimpleName() + "/" + method.getName() + parameters.collect(Collectors.joining()).replace("[]", "s");
  }

  private boolean isStatic() {
    return Modifier.isStatic(method.getModifiers());
  }

  /** The receiver comes first. */
  private List<Class<?>> argumentTypes() {
    List<Class<?>> types = new ArrayList<>(isStatic() ? List.of() : List.of(owner));
    types.addAll(method.getName().equals("equals") ? List.of(owner) : List.of(method.getParameterTypes()));
    return types;
  }

  /** The body of {@code main}. Its assertion fails for the arguments that give the result. */
  String program(Random random) throws Undrivable {
    List<Class<?>> types = argumentTypes();
    if (types.isEmpty()) {
      throw new Undrivable("it has no argument");
    }
    StringBuilder body = new StringBuilder();
    List<String> names = new ArrayList<>();
    for (Class<?> type : types) {
      if (Domain.of(type) == null) {
        throw new Undrivable("no input stands for a " + type.getSimpleName());
      }
      String declared = type == Iterable.class ? "Iterable<String>" : type.getCanonicalName();
      body.append("    %s a%d = %s;\n".formatted(declared, names.size(), Domain.of(type).any()));
      names.add("a" + names.size());
    }
    String receiver = isStatic() ? owner.getSimpleName() : names.remove(0);
    String call = "%s.%s(%s)".formatted(receiver, method.getName(), String.join(", ", names));
    String keep = method.getReturnType() == void.class ? "" : "var result = ";
    return body + "    " + keep + call + ";\n    assert !(" + pickOutcome(random) + ");\n";
  }

  private String pickOutcome(Random random) throws Undrivable {
    Set<String> outcomes = new LinkedHashSet<>();
    for (int draws = 0, returned = 0; draws < MOST_DRAWS && returned < RETURNING_DRAWS; draws++) {
      String outcome = outcome(argumentTypes().stream().map(type -> Domain.of(type).draw().apply(random)).toArray());
      if (outcome != null) {
        outcomes.add(outcome);
        returned++;
      }
    }
    if (outcomes.isEmpty()) {
      throw new Undrivable("it threw on all the arguments that were drawn");
    }
    return List.copyOf(outcomes).get(random.nextInt(outcomes.size()));
  }

  /** The condition on the result, or for a {@code void} method on what it can change. Null if the call throws. */
  private String outcome(Object[] arguments) {
    Object result;
    try {
      result = method.invoke(arguments[0], Arrays.copyOfRange(arguments, isStatic() ? 0 : 1, arguments.length));
    } catch (InvocationTargetException thrown) {
      return null;
    } catch (IllegalAccessException unexpected) {
      throw new IllegalStateException(name(), unexpected);
    }
    if (method.getReturnType() != void.class) {
      return Result.condition("result", method.getReturnType(), result);
    }
    List<String> conditions = IntStream.range(0, arguments.length)
        .filter(at -> arguments[at] instanceof StringBuilder || arguments[at].getClass().isArray())
        .mapToObj(at -> Result.condition("a" + at, arguments[at].getClass(), arguments[at]))
        .toList();
    return conditions.stream().anyMatch(Objects::isNull) ? null : String.join(" && ", conditions);
  }
}
