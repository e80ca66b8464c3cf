// valid-assert: violation
// no-runtime-exception: safe
// Each type reaches the end of its range.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    assert !(Verifier.nondetBoolean() && Verifier.nondetByte() == Byte.MIN_VALUE
        && Verifier.nondetChar() == Character.MAX_VALUE && Verifier.nondetShort() == Short.MIN_VALUE
        && Verifier.nondetLong() == Long.MIN_VALUE && Verifier.nondetFloat() == Float.NEGATIVE_INFINITY
        && Verifier.nondetString().equals("\ud800\0"));
  }
}
