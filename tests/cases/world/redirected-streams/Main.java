// valid-assert: safe
// no-runtime-exception: safe
// The program's own streams replace the world's.

import java.io.PrintStream;
import java.io.ByteArrayOutputStream;
import java.io.ByteArrayInputStream;

public class Main {
  public static void main(String[] args) throws Exception {
    ByteArrayOutputStream captured = new ByteArrayOutputStream();
    System.setOut(new PrintStream(captured));
    System.setIn(new ByteArrayInputStream(new byte[] {7}));
    System.out.write(System.in.read());
    assert captured.toByteArray()[0] == 7;
  }
}
