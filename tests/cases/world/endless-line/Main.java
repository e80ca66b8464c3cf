// valid-assert: unknown
// no-runtime-exception: unknown
// reason: out_of_memory
// A line may not fit the heap, and the handler would see that.

import java.io.BufferedReader;
import java.io.InputStreamReader;

public class Main {
  public static void main(String[] args) throws Exception {
    try {
      new BufferedReader(new InputStreamReader(System.in)).readLine();
    } catch (OutOfMemoryError full) {
      assert false;
    }
  }
}
