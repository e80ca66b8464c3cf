// valid-assert: violation or unknown
// no-runtime-exception: safe
// Current JVMs tell of the first failure in the cause.

public class Main {
  static class Broken {
    static int[] table = new int[-1];
  }

  public static void main(String[] args) throws Exception {
    for (int attempt = 0; attempt < 2; attempt++) {
      try {
        Broken.table[0]++;
      } catch (LinkageError error) {
        assert attempt == 0 || error.getCause() == null;
      }
    }
  }
}
