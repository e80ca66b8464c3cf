// valid-assert: unknown
// no-runtime-exception: unknown
// reason: out_of_memory
// No single array is huge, but together they take 4 GB.

public class Main {
  public static void main(String[] args) throws Exception {
    long[][] blocks = new long[500][];
    try {
      for (int i = 0; i < blocks.length; i++) {
        blocks[i] = new long[1_000_000];
      }
    } catch (OutOfMemoryError full) {
      assert false;
    }
  }
}
