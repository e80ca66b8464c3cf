// valid-assert: violation
// no-runtime-exception: violation
// The index selects another object, or null.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    int[][] rows = {{1}, {2}, null, {1}};
    assert rows[Verifier.nondetInt() & 3][0] == 1;
  }
}
