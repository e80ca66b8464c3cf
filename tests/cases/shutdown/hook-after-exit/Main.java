// valid-assert: violation
// no-runtime-exception: violation
// System.exit runs the hook.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    int input = Verifier.nondetInt();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
      assert input != 4;
      System.out.println(100 / input);
    }));
    System.exit(0);
  }
}
