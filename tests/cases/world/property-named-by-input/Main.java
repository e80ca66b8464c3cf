// valid-assert: violation
// no-runtime-exception: violation or unknown
// An input names no property, so the default is returned.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static void check(String key) {
    assert Integer.getInteger(key, 5) != 5 || key.length() != 3;
  }

  public static void main(String[] args) throws Exception {
    check(Verifier.nondetString());
    System.getProperty(Verifier.nondetString());
  }
}
