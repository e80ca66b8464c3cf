// valid-assert: unknown
// no-runtime-exception: safe
// reason: outside_world
// The collector may clear the reference at any time, and then it stays cleared.

import java.lang.ref.WeakReference;

public class Main {
  public static void main(String[] args) throws Exception {
    WeakReference<int[]> weak = new WeakReference<>(new int[1]);
    int[] referent = weak.get();
    if (referent != null) {
      referent[0]++;
    }
    assert referent != null;
  }
}
