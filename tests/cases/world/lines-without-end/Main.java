// valid-assert: safe
// no-runtime-exception: safe
// However many lines come, none holds a line end.

import java.io.BufferedReader;
import java.io.InputStreamReader;

public class Main {
  public static void main(String[] args) throws Exception {
    BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
    String line;
    while ((line = reader.readLine()) != null) {
      assert line.isEmpty() || line.charAt(0) != '\n';
    }
  }
}
