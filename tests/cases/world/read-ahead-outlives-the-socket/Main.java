// valid-assert: unknown
// no-runtime-exception: unknown
// reason: outside_world
// The reader may hold a second line when the socket closes.

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.Socket;

public class Main {
  public static void main(String[] args) throws Exception {
    Socket socket = new Socket("peer.invalid", 7);
    BufferedReader reader = new BufferedReader(new InputStreamReader(socket.getInputStream()));
    if (reader.readLine() != null) {
      socket.close();
      assert reader.readLine() == null;
    }
  }
}
