// valid-assert: violation
// no-runtime-exception: safe
// The failure that the real JVM shows is reported, although the other choice fails too.

import java.lang.ref.WeakReference;

public class Main {
  public static void main(String[] args) throws Exception {
    WeakReference<int[]> weak = new WeakReference<>(new int[1]);
    System.gc();
    assert weak.get() != null;
    assert false;
  }
}
