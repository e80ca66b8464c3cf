// valid-assert: violation
// no-runtime-exception: safe
// Only the JDK calls the lambda.

import java.util.List;
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    List.of(Verifier.nondetInt()).forEach(value -> {
      assert value != 31;
    });
  }
}
