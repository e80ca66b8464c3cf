// valid-assert: violation
// no-runtime-exception: violation
// jdk: 21+
// Guards, record patterns and qualified constants select the first case that matches. Null matches none.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  sealed interface Shape permits Box, Kind {}

  record Box(Object content) implements Shape {}

  enum Kind implements Shape { DOT, LINE }

  static int rank(Shape shape) {
    return switch (shape) {
      case Box(Integer size) when size > 100 -> 0;
      case Box(Object other) -> 1;
      case Kind.DOT -> 2;
      case Kind.LINE -> 3;
    };
  }

  public static void main(String[] args) throws Exception {
    int size = Verifier.nondetInt();
    if (rank(Kind.LINE) == 3 && rank(new Box("text")) == 1) {
      assert rank(size == 7 ? null : new Box(size)) == 1;
    }
  }
}
