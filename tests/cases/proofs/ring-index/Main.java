// valid-assert: safe
// no-runtime-exception: safe
// Two indices chase each other round a ring, and their distance is the count.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) {
    int head = 0, tail = 0, count = 0;
    while (Verifier.nondetBoolean()) {
      if (Verifier.nondetBoolean()) {
        if (count < 5000) {
          head = head == 4999 ? 0 : head + 1;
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
