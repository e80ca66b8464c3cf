// valid-assert: violation
// no-runtime-exception: safe
// Wrapping standard output throws nothing, so the assertion is reached.

import java.io.PrintStream;

public class Main {
  public static void main(String[] args) throws Exception {
    java.io.PrintWriter writer = new java.io.PrintWriter(System.out, true);
    writer.println("text");
    new PrintStream(System.err).println(1);
    assert false;
  }
}
