// valid-assert: violation
// no-runtime-exception: safe
// Standard input may deliver any byte.

public class Main {
  public static void main(String[] args) throws Exception {
    int unit = System.in.read();
    int[] counts = new int[257];
    counts[unit + 1]++;
    assert unit != 'x';
  }
}
