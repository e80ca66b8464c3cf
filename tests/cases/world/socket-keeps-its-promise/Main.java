// valid-assert: safe
// no-runtime-exception: safe
// A socket that has bytes ready is not at its end.

import java.io.InputStream;
import java.net.Socket;

public class Main {
  public static void main(String[] args) throws Exception {
    InputStream in = new Socket("peer.invalid", 7).getInputStream();
    assert in.available() == 0 || in.read() != -1;
  }
}
