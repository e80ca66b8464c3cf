// valid-assert: safe
// no-runtime-exception: safe
// The first use wraps what the initializer threw. Later ones find the class erroneous, and do not run it again.

public class Main {
  static int runs;

  static class Broken {
    static int[] table = new int[-++runs];
  }

  static Error use() {
    try {
      Broken.table[0]++;
      return null;
    } catch (Error error) {
      return error;
    }
  }

  public static void main(String[] args) throws Exception {
    assert use().getCause() instanceof NegativeArraySizeException;
    assert use() instanceof NoClassDefFoundError && runs == 1;
  }
}
