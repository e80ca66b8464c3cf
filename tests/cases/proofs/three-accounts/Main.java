// valid-assert: safe
// no-runtime-exception: safe
// Transfers keep a sum of three variables, which only a Horn solver suggests.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int total = Verifier.nondetInt();
    Verifier.assume(total >= 0 && total <= 1_000_000);
    int cash = total, bank = 0, safe = 0;
    while (Verifier.nondetBoolean()) {
      int amount = Verifier.nondetInt();
      if (amount < 0) {
        continue;
      } else if (amount <= cash) {
        cash -= amount;
        bank += amount;
      } else if (amount <= bank) {
        bank -= amount;
        safe += amount;
      }
    }
    assert cash + bank + safe == total;
  }
}
