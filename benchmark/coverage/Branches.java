import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.IMethodCoverage;
import org.jacoco.core.tools.ExecFileLoader;
import org.objectweb.asm.Type;

/**
 * {@code Branches JAR PROBE_FOLDER CLASS...} prints a tab-separated line for each method: the named
 * class that it is in, its name, JaCoCo's covered and missed branches, and the lines of the misses.
 */
public final class Branches {
  private Branches() {}

  public static void main(String[] arguments) throws IOException {
    ExecFileLoader probes = new ExecFileLoader();
    for (File file : new File(arguments[1]).listFiles()) {
      probes.load(file);
    }
    List<String> names = List.of(arguments).subList(2, arguments.length);
    CoverageBuilder coverage = new CoverageBuilder();
    Analyzer analyzer = new Analyzer(probes.getExecutionDataStore(), coverage);
    try (ZipFile jar = new ZipFile(arguments[0])) {
      for (ZipEntry entry : jar.stream().toList()) {
        String path = entry.getName();
        if (path.endsWith(".class") && owner(path.replaceFirst("\\.class$", ""), names) != null) {
          analyzer.analyzeClass(jar.getInputStream(entry), path);
        }
      }
    }
    for (IClassCoverage type : coverage.getClasses()) {
      for (IMethodCoverage method : type.getMethods()) {
        ICounter branches = method.getBranchCounter();
        System.out.printf(
            "%s\t%s\t%d\t%d\t%s%n",
            owner(type.getName(), names),
            describe(type, method),
            branches.getCoveredCount(),
            branches.getMissedCount(),
            missedLines(method));
      }
    }
  }

  /** The named class that is this one or encloses it, or null. */
  private static String owner(String internalName, List<String> names) {
    String nesting = internalName.replace('/', '.') + "$";
    return names.stream().filter(name -> nesting.startsWith(name + "$")).findFirst().orElse(null);
  }

  private static String describe(IClassCoverage type, IMethodCoverage method) {
    String parameters =
        Arrays.stream(Type.getArgumentTypes(method.getDesc()))
            .map(parameter -> simple(parameter.getClassName()))
            .collect(Collectors.joining(","));
    return simple(type.getName()) + "#" + method.getName() + "(" + parameters + ")";
  }

  private static String simple(String name) {
    return name.replaceFirst(".*[./]", "");
  }

  private static String missedLines(IMethodCoverage method) {
    StringJoiner lines = new StringJoiner(" ", "lines ", "").setEmptyValue("");
    for (int line = method.getFirstLine(); line <= method.getLastLine(); line++) {
      if (method.getLine(line).getBranchCounter().getMissedCount() > 0) {
        lines.add(String.valueOf(line));
      }
    }
    return lines.toString();
  }
}
