import java.io.IOException;
import java.io.PrintWriter;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jacoco.agent.rt.RT;

/**
 * {@code RandomCalls PLAN LOG SEED} calls each method of the plan for its number of seconds, and
 * logs the outcome, the calls and the seconds taken. It exits at the first call that hangs.
 */
public final class RandomCalls {
  private static final long NANOS_TO_HANG = 250_000_000;
  private static final long MILLIS_BETWEEN_LOOKS = 10;

  private final Executable target;
  private final RandomValues values;
  private final AtomicLong calls = new AtomicLong();
  private volatile long lastStart = System.nanoTime();

  private RandomCalls(Executable target, RandomValues values) {
    this.target = target;
    this.values = values;
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    RandomValues values = new RandomValues(new SplittableRandom(Long.parseLong(arguments[2])));
    try (PrintWriter log = new PrintWriter(arguments[1], StandardCharsets.UTF_8)) {
      for (String line : Files.readAllLines(Path.of(arguments[0]))) {
        String[] words = line.split("\t");
        RandomCalls run;
        try {
          run = new RandomCalls(find(words[0]), values);
        } catch (ReflectiveOperationException | LinkageError error) {
          log.println("cannot be called (" + error + ")\t0\t0");
          log.flush();
          continue;
        }
        long start = System.nanoTime();
        boolean isDone = run.watch(start + (long) (Double.parseDouble(words[1]) * 1e9));
        double seconds = (System.nanoTime() - start) / 1e9;
        // Saved now, so that a JVM that dies later loses nothing of this method.
        RT.getAgent().dump(true);
        log.println((isDone ? "done" : "hung") + "\t" + run.calls + "\t" + seconds);
        log.flush();
        if (!isDone) {
          break;
        }
      }
    }
    Runtime.getRuntime().halt(0);
  }

  /** Makes calls on another thread until the deadline. False if one of them hangs. */
  private boolean watch(long deadline) throws InterruptedException {
    Thread caller = new Thread(() -> callUntil(deadline));
    caller.setDaemon(true);
    caller.start();
    while (caller.isAlive() && System.nanoTime() - lastStart < NANOS_TO_HANG) {
      caller.join(MILLIS_BETWEEN_LOOKS);
    }
    return !caller.isAlive();
  }

  private void callUntil(long deadline) {
    do {
      calls.incrementAndGet();
      try {
        if (target instanceof Method method) {
          boolean isStatic = Modifier.isStatic(method.getModifiers());
          Object receiver = isStatic ? null : values.instance(method.getDeclaringClass(), 0);
          method.invoke(receiver, values.arguments(method, 0));
        } else {
          ((Constructor<?>) target).newInstance(values.arguments(target, 0));
        }
      } catch (ReflectiveOperationException | RuntimeException | Error expected) {
        // Random arguments are often refused, and only what the call reached matters.
      }
      lastStart = System.nanoTime();
    } while (lastStart - deadline < 0);
  }

  /** Finds {@code pkg.Class#name(int,java.lang.String)}, and initializes its class. */
  private static Executable find(String name) throws ReflectiveOperationException {
    String[] parts = name.split("#", 2);
    Class<?> type = Class.forName(parts[0]);
    String wanted = parts[1].replace("...", "[]").replace('$', '.');
    Executable found =
        Stream.<Executable>concat(
                Arrays.stream(type.getDeclaredMethods()),
                Arrays.stream(type.getDeclaredConstructors()))
            .filter(member -> signature(member).replace('$', '.').equals(wanted))
            .min(Comparator.comparing(Executable::isSynthetic))
            .orElseThrow(() -> new NoSuchMethodException(parts[1]));
    found.setAccessible(true);
    return found;
  }

  private static String signature(Executable member) {
    String name = member instanceof Method ? member.getName() : "<init>";
    return Arrays.stream(member.getParameterTypes())
        .map(Class::getTypeName)
        .collect(Collectors.joining(",", name + "(", ")"));
  }
}
