// valid-assert: violation
// no-runtime-exception: safe
// jdk: 25+
// The launcher makes an instance and calls a main without arguments.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  private final int limit = Verifier.nondetInt();

  void main() {
    assert limit != 25;
  }
}
