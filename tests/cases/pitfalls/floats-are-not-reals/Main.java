// valid-assert: violation
// no-runtime-exception: safe
// Adding one changes no large float.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    float value = Verifier.nondetFloat();
    if (value > 0 && value < 1e10f) {
      assert value + 1 > value;
    }
  }
}
