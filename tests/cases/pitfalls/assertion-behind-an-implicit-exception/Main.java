// valid-assert: violation
// no-runtime-exception: safe
// The only way to the handler is an exception that no statement names.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    Object[] cells = Verifier.nondetBoolean() ? new String[1] : new Object[1];
    try {
      cells[0] = 1;
    } catch (ArrayStoreException wrongType) {
      assert false;
    }
  }
}
