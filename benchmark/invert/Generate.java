import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Writes and compiles one SV-COMP task for each public method of the classes under test. */
public final class Generate {
  private static final String TASK = """
      format_version: '2.0'
      input_files: ../classes/%s
      properties:
        - property_file: ../valid-assert.prp
          expected_verdict: false
      """;
  private static final String SOURCE = """
      package %s;

      import org.sosy_lab.sv_benchmarks.Verifier;

      public class Main {
        public static void main(String[] args) throws Exception {
      %s  }

      %s}
      """;

  private Generate() {}

  /** Takes the sources of {@code Verifier}, a new folder, a seed, and how many tasks to make at most. */
  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectory(Path.of(args[1]));
    long seed = Long.parseLong(args[2]);
    int most = args.length > 3 ? Integer.parseInt(args[3]) : Integer.MAX_VALUE;
    Stream<Class<?>> classes = Stream.of(String.class, StringBuilder.class, Math.class, StrictMath.class);
    List<Call> calls = new ArrayList<>(Stream.concat(classes, Domain.BOXES.values().stream()).flatMap(Call::allOf).toList());
    calls.sort(Comparator.comparing(Call::name));
    Collections.shuffle(calls, new Random(seed));

    List<String> javac = new ArrayList<>(List.of("-nowarn", "-implicit:none", "-sourcepath", args[0]));
    List<String> packages = new ArrayList<>();
    int undrivable = 0;
    for (Call call : calls) {
      if (packages.size() == most) {
        break;
      }
      try {
        // Each method has a generator of its own, so that a sample holds the same tasks as the whole.
        String body = call.program(new Random(new Random(seed).nextLong() ^ call.name().hashCode()));
        String name = call.name().replaceAll("\\W", "_");
        javac.add(write(folder.resolve("sources/" + name + "/Main.java"), SOURCE.formatted(name, body, Domain.HELPERS)));
        write(folder.resolve(call.name() + ".yml"), TASK.formatted(name));
        packages.add(name);
      } catch (Call.Undrivable why) {
        System.out.println("no task for " + call.name() + ": " + why.getMessage());
        undrivable++;
      }
    }
    write(folder.resolve("valid-assert.prp"), "CHECK( init(Main.main()), LTL(G assert) )\n");
    compile(javac, packages, folder);
    System.out.println(packages.size() + " tasks, and " + undrivable + " methods without one");
  }

  private static String write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text).toString();
  }

  /** Runs javac once, and then gives each task a class path entry of its own. */
  private static void compile(List<String> javac, List<String> packages, Path folder) throws IOException {
    Path together = folder.resolve("compiled");
    javac.addAll(List.of("-d", together.toString()));
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, javac.toArray(String[]::new)) != 0) {
      throw new IOException("the tasks do not compile");
    }
    for (String name : packages) {
      Files.move(together.resolve(name), Files.createDirectories(folder.resolve("classes/" + name)).resolve(name));
    }
    Files.delete(together);
  }
}
