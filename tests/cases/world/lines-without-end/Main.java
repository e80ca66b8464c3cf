// valid-assert: safe
// no-runtime-exception: safe
// However many lines come, none holds a line end.

import java.io.BufferedReader;
import java.io.InputStreamReader;

public class Main {
  public static void main(String[] args) throws Exception {
    BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
    for (String line = reader.readLine(); line != null; line = reader.readLine()) {
      assert line.isEmpty() || line.charAt(0) != '\n';
    }
  }
}
