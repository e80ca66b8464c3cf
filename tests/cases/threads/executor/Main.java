// valid-assert: violation
// no-runtime-exception: unknown
// reason: threads
// A task of a pool fails an assertion, which its future then swallows.

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    int input = Verifier.nondetInt();
    ExecutorService pool = Executors.newSingleThreadExecutor();
    pool.submit(() -> {
      assert input != 12;
    });
    pool.shutdown();
  }
}
