// valid-assert: violation
// no-runtime-exception: safe
// It lands on the number after 30 million turns.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int n = Verifier.nondetInt();
    long position = 0;
    for (int i = 0; i < n; i++) {
      position += 7;
    }
    assert position != 210_000_007L;
  }
}
