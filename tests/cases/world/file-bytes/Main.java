// valid-assert: violation
// no-runtime-exception: safe
// A read may deliver fewer bytes than were asked for.

import java.io.FileInputStream;

public class Main {
  public static void main(String[] args) throws Exception {
    byte[] header = new byte[4];
    int count = new FileInputStream("image.bin").read(header);
    assert count != 2 || header[0] != (byte) 0xCA || header[1] != (byte) 0xFE;
  }
}
