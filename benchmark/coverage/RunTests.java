import java.io.FileWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * {@code RunTests CLASS_FOLDER LOG} runs the tests that the log does not name yet, and appends a
 * tab-separated line for each event: its kind, the test and a detail.
 */
public final class RunTests implements TestExecutionListener {
  private static final int LONGEST_DETAIL = 300;

  private final PrintWriter log;

  private RunTests(PrintWriter log) {
    this.log = log;
  }

  public static void main(String[] arguments) throws IOException {
    Set<String> begun =
        Files.readAllLines(Path.of(arguments[1])).stream()
            .map(line -> line.split("\t", -1)[1])
            .collect(Collectors.toSet());
    PostDiscoveryFilter isNew =
        test -> FilterResult.includedIf(!begun.contains(name(test.getSource().orElse(null))));
    LauncherDiscoveryRequest request =
        LauncherDiscoveryRequestBuilder.request()
            .selectors(DiscoverySelectors.selectClasspathRoots(Set.of(Path.of(arguments[0]))))
            .filters(isNew)
            .configurationParameter("junit.jupiter.execution.timeout.default", "30 s")
            .configurationParameter(
                "junit.jupiter.execution.timeout.thread.mode.default", "SEPARATE_THREAD")
            .build();
    try (FileWriter file = new FileWriter(arguments[1], StandardCharsets.UTF_8, true)) {
      PrintWriter log = new PrintWriter(file, true);
      LauncherFactory.create().execute(request, new RunTests(log));
      log.println("done\t\t");
    } catch (OutOfMemoryError error) {
      // JUnit gives up on the whole run at this one error.
      error.printStackTrace();
      System.exit(1);
    }
    // A test that timed out may still be running.
    System.exit(0);
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    if (test.isTest()) {
      write("started", test, "");
    }
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    write("skipped", test, reason);
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    Throwable thrown = result.getThrowable().orElse(null);
    if (thrown instanceof TimeoutException) {
      write("broken", test, thrown.toString());
    } else if (thrown != null) {
      boolean isAborted = result.getStatus() == TestExecutionResult.Status.ABORTED;
      write(isAborted ? "skipped" : "failed", test, thrown.toString());
    } else if (test.isTest()) {
      write("passed", test, "");
    }
  }

  private void write(String event, TestIdentifier test, String detail) {
    String start = detail.substring(0, Math.min(detail.length(), LONGEST_DETAIL));
    String name = name(test.getSource().orElse(null));
    log.println(event + "\t" + name + "\t" + start.replaceAll("[^ -~]", "?"));
  }

  private static String name(TestSource source) {
    if (source instanceof MethodSource method) {
      return method.getClassName() + "#" + method.getMethodName();
    }
    return source instanceof ClassSource type ? type.getClassName() : "JUnit";
  }
}
