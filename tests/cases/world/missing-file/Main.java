// valid-assert: safe
// no-runtime-exception: violation
// The file may be there or not. If it is not, the reader stays null.

import java.io.IOException;
import java.io.FileReader;

public class Main {
  public static void main(String[] args) throws Exception {
    FileReader reader = null;
    try {
      reader = new FileReader("/no/such/file");
    } catch (IOException missing) {
      System.out.println("missing");
    }
    reader.close();
  }
}
