// valid-assert: safe
// no-runtime-exception: violation
// A file may hold any text.

import java.io.BufferedReader;
import java.io.File;
import java.io.FileReader;

public class Main {
  public static void main(String[] args) throws Exception {
    BufferedReader reader = new BufferedReader(new FileReader(new File("numbers.txt")));
    String line = reader.readLine();
    if (line != null && line.length() == 2 && line.charAt(0) == '-') {
      Integer.parseInt(line);
    }
  }
}
