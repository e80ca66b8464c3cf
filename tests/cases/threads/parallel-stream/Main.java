// valid-assert: unknown
// no-runtime-exception: unknown
// The order in which a parallel stream visits its elements is not fixed.

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

public class Main {
  public static void main(String[] args) throws Exception {
    List<Integer> seen = java.util.Collections.synchronizedList(new ArrayList<>());
    IntStream.range(0, 4).parallel().forEach(seen::add);
    assert seen.get(0) != null;
  }
}
