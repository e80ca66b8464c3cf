// valid-assert: violation
// no-runtime-exception: safe
// Connecting may fail with each of the subclasses of IOException.

import java.io.IOException;
import java.net.NoRouteToHostException;
import java.net.Socket;

public class Main {
  public static void main(String[] args) throws Exception {
    try {
      new Socket("peer.invalid", 7).close();
    } catch (IOException failure) {
      assert !(failure instanceof NoRouteToHostException);
    }
  }
}
