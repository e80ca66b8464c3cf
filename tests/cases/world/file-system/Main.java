// valid-assert: unknown
// no-runtime-exception: unknown
// reason: outside_world
// What a path leads to is the world's.

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  public static void main(String[] args) throws Exception {
    assert Verifier.nondetBoolean() ? !new File("/no/such/file").exists() : !Files.exists(Path.of("/no/such/file"));
  }
}
