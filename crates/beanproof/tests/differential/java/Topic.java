import java.lang.reflect.Array;
import java.util.concurrent.Callable;
import org.sosy_lab.sv_benchmarks.Verifier;

/**
 * A list of calls, each written {@code assert agrees(() -> ...)}.
 *
 * <p>On a real JVM, {@link #main} prints a line for each call: the numbers that its result is made of, for each round of
 * inputs. Under beanproof, {@link #check} gives each call a path of its own and compares with those lines, and
 * {@link #seek} fails on each path that can give the recorded result.
 */
abstract class Topic extends Inputs {
  private static int calls;
  private static int rounds;
  private static StringBuilder record;
  private static String[] expected;
  private static String[] numbers;
  private static int compared;
  private static boolean differs;
  private static boolean seeks;

  abstract void run();

  /** Takes the name of a topic and the number of rounds. */
  public static void main(String[] arguments) throws ReflectiveOperationException {
    rounds = Integer.parseInt(arguments[1]);
    record = new StringBuilder();
    ((Topic) Class.forName(arguments[0]).getDeclaredConstructor().newInstance()).run();
    System.out.print(record);
  }

  final void check(boolean isSymbolic, String... lines) {
    symbolic = isSymbolic;
    expected = lines;
    run();
    assert calls == lines.length;
  }

  final void seek(String... lines) {
    seeks = true;
    check(true, lines);
  }

  static boolean agrees(Callable<?> call) {
    int index = calls++;
    if (record != null) {
      for (int round = 0; round == 0 || hasDrawn && round < rounds; round++) {
        play(call, index, round);
        record.append(';');
      }
      record.append('\n');
    } else if (seeks) {
      return !canMatch(call, index);
    } else if (Verifier.nondetBoolean()) {
      if (!matches(call, index)) {
        return false;
      }
      Runtime.getRuntime().halt(0);
    }
    return true;
  }

  /** Symbolic rounds get a path each, so that their constraints do not pile up. */
  private static boolean matches(Callable<?> call, int index) {
    String[] recorded = expected[index].split(";");
    for (int round = 0; round < recorded.length; round++) {
      if (!symbolic || round == recorded.length - 1 || Verifier.nondetBoolean()) {
        numbers = recorded[round].split(" ");
        compared = 0;
        play(call, index, round);
        differs |= compared != numbers.length;
        if (symbolic) {
          break;
        }
      }
    }
    return !differs;
  }

  private static boolean canMatch(Callable<?> call, int index) {
    String[] recorded = expected[index].split(";");
    for (int round = 0; round < recorded.length; round++) {
      if (Verifier.nondetBoolean()) {
        numbers = recorded[round].split(" ");
        play(call, index, round);
        tie(compared == numbers.length);
        return true;
      }
    }
    return false;
  }

  private static void play(Callable<?> call, int index, int round) {
    seed(index, round);
    Object result;
    try {
      result = call.call();
    } catch (Exception | ExceptionInInitializerError thrown) {
      result = thrown;
    }
    observe(result);
  }

  private static void number(long value) {
    if (record != null) {
      record.append(value).append(' ');
    } else if (compared == numbers.length || value != Long.parseLong(numbers[compared++])) {
      tie(!seeks);
      differs = true;
    }
  }

  private static void units(CharSequence text) {
    number(text.length());
    for (int at = 0; at < text.length(); at++) {
      number(text.charAt(at));
    }
  }

  private static void observe(Object result) {
    number(result == null ? 0 : result.getClass().getName().hashCode());
    if (result instanceof Double || result instanceof Float) {
      number(result instanceof Float real ? Float.floatToIntBits(real) : Double.doubleToLongBits((Double) result));
    } else if (result instanceof Integer || result instanceof Long || result instanceof Short || result instanceof Byte) {
      number(((Number) result).longValue());
    } else if (result instanceof Boolean truth) {
      number(truth ? 1 : 0);
    } else if (result instanceof Character unit) {
      number(unit);
    } else if (result instanceof String string) {
      units(string);
      number(string == "" ? 1 : 0);
      for (int drawn = 0; drawn < strings; drawn++) {
        number(string == STRINGS[drawn] ? 1 : 0);
      }
    } else if (result instanceof StringBuilder builder) {
      units(builder);
      number(builder.capacity());
    } else if (result != null && result.getClass().isArray()) {
      number(Array.getLength(result));
      for (int at = 0; at < Array.getLength(result); at++) {
        observe(Array.get(result, at));
      }
    } else if (result != null && !(result instanceof Throwable)) {
      units(result.toString());
    }
  }

  static Object[] all(Object... results) {
    return results;
  }

  /** What {@code call} throws, or else its result. */
  static Object outcome(Callable<?> call) {
    try {
      return call.call();
    } catch (Exception thrown) {
      return thrown;
    }
  }

  /** The class and the message of what {@code call} throws, or else its result. */
  static Object worded(Callable<?> call) {
    Object outcome = outcome(call);
    return outcome instanceof Exception thrown ? all(thrown, thrown.getMessage()) : outcome;
  }
}
