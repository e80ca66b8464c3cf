// valid-assert: violation
// no-runtime-exception: safe
// Writing may fail after the file was opened.

import java.io.FileWriter;
import java.io.IOException;

public class Main {
  public static void main(String[] args) throws Exception {
    FileWriter writer = new FileWriter("log.txt", true);
    try {
      writer.append("entry").flush();
    } catch (IOException full) {
      assert false;
    }
  }
}
