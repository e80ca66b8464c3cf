// valid-assert: violation
// no-runtime-exception: safe
// The IEEE remainder of 5 by 3 is -1, and Java's is 2.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    double dividend = Verifier.nondetBoolean() ? 5 : 4;
    assert dividend % 3 < 1.5;
  }
}
