// valid-assert: violation or unknown
// no-runtime-exception: safe
// The product of 2147483647 and 2147483629. A solver that gives up has not shown that there are no factors.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    long first = Verifier.nondetInt();
    long second = Verifier.nondetInt();
    assert first * second != 4611685975477714963L;
  }
}
