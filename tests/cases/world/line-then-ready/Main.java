// valid-assert: violation
// no-runtime-exception: safe
// Replay keeps a line apart from what is asked after it.

import java.io.BufferedReader;
import java.io.InputStreamReader;
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
    assert !("a".equals(reader.readLine()) && reader.ready() && Verifier.nondetInt() == 5 && reader.readLine() == null);
  }
}
