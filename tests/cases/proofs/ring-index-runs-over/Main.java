// valid-assert: violation
// no-runtime-exception: safe
// The head is reset one step too late.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int head = 0, tail = 0, count = 0;
    while (Verifier.nondetBoolean()) {
      if (Verifier.nondetBoolean()) {
        if (count < 5000) {
          head = head == 5000 ? 0 : head + 1;
          count++;
        }
      } else if (count > 0) {
        tail = tail == 4999 ? 0 : tail + 1;
        count--;
      }
      assert count != 0 || head == tail;
    }
  }
}
