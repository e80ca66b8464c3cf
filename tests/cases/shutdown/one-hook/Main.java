// valid-assert: safe
// no-runtime-exception: safe
// A single hook has a single schedule. It sees what main did, and a removed hook does not run.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static int result;

  public static void main(String[] args) throws Exception {
    Thread removed = new Thread(() -> result = 0);
    Runtime.getRuntime().addShutdownHook(removed);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
      assert result % 2 != 0;
    }));
    Runtime.getRuntime().removeShutdownHook(removed);
    result = Verifier.nondetInt() | 1;
  }
}
