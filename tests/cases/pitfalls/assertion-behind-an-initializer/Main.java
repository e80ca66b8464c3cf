// valid-assert: violation
// no-runtime-exception: safe
// Nothing but the read of a field runs the assertion.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static class Limits {
    static int highest = Verifier.nondetInt();

    static {
      assert highest != 31;
    }
  }

  public static void main(String[] args) throws Exception {
    System.out.println(Limits.highest);
  }
}
