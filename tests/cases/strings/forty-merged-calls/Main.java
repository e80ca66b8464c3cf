// valid-assert: safe
// no-runtime-exception: safe
// Each call has several paths, which would multiply if they were not merged.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int digits = 0;
    for (int i = 0; i < 40; i++) {
      digits += Character.digit(Verifier.nondetChar(), 10);
      digits += Integer.numberOfLeadingZeros(Verifier.nondetInt());
    }
    System.out.println(digits);
  }
}
