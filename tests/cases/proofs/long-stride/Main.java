// valid-assert: safe
// no-runtime-exception: safe
// A long that counts in sevens beside an int stays a multiple of seven.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    long position = 0;
    for (int i = 0; i < n; i++) {
      position += 7;
    }
    assert position != 210_000_001L;
  }
}
