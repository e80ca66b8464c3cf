// valid-assert: violation
// no-runtime-exception: violation
// A peer may send any lines, or hang up.

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.net.Socket;

public class Main {
  public static void main(String[] args) throws Exception {
    try (Socket socket = new Socket("peer.invalid", 7)) {
      new PrintWriter(socket.getOutputStream(), true).println("hello");
      BufferedReader reader = new BufferedReader(new InputStreamReader(socket.getInputStream(), "UTF-8"));
      if (reader.readLine().equals("gr\u00fc\u00df")) {
        assert !"bye".equals(reader.readLine());
      }
    }
  }
}
