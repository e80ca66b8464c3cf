// valid-assert: unknown
// no-runtime-exception: safe
// reason: outside_world
// There is at least one processor, and there may be any number.

public class Main {
  public static void main(String[] args) throws Exception {
    int processors = Runtime.getRuntime().availableProcessors();
    System.out.println(100 / processors);
    assert processors != 1000 && Runtime.getRuntime().freeMemory() != 5;
  }
}
