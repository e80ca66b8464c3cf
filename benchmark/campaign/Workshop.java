import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.sosy_lab.sv_benchmarks.InputSource;

/**
 * One warm JVM that compiles programs, and runs generated ones on all their inputs. It confines
 * nothing. Each request is a line of tab-separated words, and each answer a line of JSON.
 */
public final class Workshop extends InputSource {
  private static final int SECONDS_TO_RUN = 4;

  /** The least and greatest first input, then those of every later {@code int} input. */
  private final int[] limits;
  /** The inputs of this execution. */
  private final List<Input> inputs = new ArrayList<>();
  /** For each probe, {first input, low, high} for each first input that widened its range. */
  private final Map<Integer, List<long[]>> ranges = new TreeMap<>();
  private int taken;

  private record Input(boolean isBoolean, int value, int last) {
    String json() {
      return isBoolean ? String.valueOf(value != 0) : String.valueOf(value);
    }
  }

  private Workshop(int[] limits) {
    this.limits = limits;
  }

  public static void main(String[] args) throws Exception {
    int[] limits = List.of(args).stream().mapToInt(Integer::parseInt).toArray();
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = requests.readLine()) != null; ) {
      List<String> words = List.of(line.split("\t"));
      if (words.get(0).equals("compile")) {
        List<String> options = List.of("-proc:none", "-d", words.get(1));
        var sources = files.getJavaFileObjectsFromStrings(words.subList(2, words.size()));
        System.out.println(javac.getTask(Writer.nullWriter(), files, null, options, null, sources).call());
        continue;
      }
      FutureTask<String> run = new FutureTask<>(() -> new Workshop(limits).exhaust(words.get(1), words.get(2)));
      Thread runner = new Thread(run);
      runner.setDaemon(true);
      runner.start();
      try {
        System.out.println(run.get(SECONDS_TO_RUN, TimeUnit.SECONDS));
      } catch (TimeoutException endless) {
        // Only the end of the JVM stops the thread.
        System.out.println("{\"outcome\": \"endless\"}");
        return;
      }
    }
  }

  /** Runs the program on each input in turn, until {@code failure} is thrown. */
  private String exhaust(String folder, String failure) throws IOException, ReflectiveOperationException {
    current = this;
    try (URLClassLoader loader = new URLClassLoader(new URL[] {new File(folder).toURI().toURL()})) {
      loader.setDefaultAssertionStatus(true);
      Method main = loader.loadClass("Main").getMethod("main", String[].class);
      do {
        taken = 0;
        try {
          main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException thrown) {
          if (Class.forName(failure).isInstance(thrown.getCause())) {
            return "{\"outcome\": \"fails\", \"inputs\": " + inputs.stream().map(Input::json).toList() + "}";
          } else if (thrown.getCause() instanceof VirtualMachineError) {
            return "{\"outcome\": \"exhausted\"}";
          }
        }
      } while (advance());
    }
    List<String> probes = new ArrayList<>();
    ranges.forEach((probe, steps) ->
        probes.add("\"" + probe + "\": " + steps.stream().map(java.util.Arrays::toString).toList()));
    return "{\"outcome\": \"holds\", \"ranges\": {" + String.join(", ", probes) + "}}";
  }

  private boolean advance() {
    while (!inputs.isEmpty()) {
      Input input = inputs.remove(inputs.size() - 1);
      if (input.value < input.last) {
        inputs.add(new Input(input.isBoolean, input.value + 1, input.last));
        return true;
      }
    }
    return false;
  }

  /** Notes that a probe of the running program has this value. */
  public static void see(int probe, long value) {
    Workshop self = (Workshop) current;
    List<long[]> steps = self.ranges.computeIfAbsent(probe, key -> new ArrayList<>());
    long size = self.inputs.get(0).value;
    long[] last = steps.isEmpty() ? new long[] {-1, Long.MAX_VALUE, Long.MIN_VALUE} : steps.get(steps.size() - 1);
    if (value < last[1] || value > last[2]) {
      if (last[0] == size) {
        steps.remove(steps.size() - 1);
      }
      steps.add(new long[] {size, Math.min(last[1], value), Math.max(last[2], value)});
    }
  }

  @Override
  public long nextBits(char descriptor) {
    if (taken == inputs.size()) {
      int at = taken == 0 ? 0 : 2;
      inputs.add(descriptor == 'Z' ? new Input(true, 0, 1) : new Input(false, limits[at], limits[at + 1]));
    }
    return inputs.get(taken++).value;
  }

  @Override
  public String nextString() {
    throw new InternalError("strings cannot be listed");
  }

  @Override
  public void assumptionFailed() {
    throw new Error("an assumption is false");
  }
}
