// valid-assert: safe
// no-runtime-exception: safe
// After its end a socket delivers nothing, and once closed it fails.

import java.io.InputStream;
import java.net.ServerSocket;
import java.net.Socket;

public class Main {
  public static void main(String[] args) throws Exception {
    Socket socket = new ServerSocket(0).accept();
    InputStream in = socket.getInputStream();
    assert socket.getClass() == Socket.class;
    assert in.read() >= 0 || in.read() == -1;
    socket.close();
    in.read();
    assert false;
  }
}
