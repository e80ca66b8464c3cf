// valid-assert: safe
// no-runtime-exception: safe
// The allocation is followed as if it succeeds.

public class Main {
  public static void main(String[] args) throws Exception {
    long[] block = new long[2_000_000_000];
    block[block.length - 1] = 1;
    assert block[0] == 0;
  }
}
