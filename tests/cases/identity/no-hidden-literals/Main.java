// valid-assert: violation
// no-runtime-exception: safe
// The names that beanproof's own code uses are in no pool, so the receiver goes in.

public class Main {
  public static void main(String[] args) throws Exception {
    Thread.currentThread().interrupt();
    System.out.println(Thread.interrupted());
    String made = new StringBuilder("java/lang/Thread").append("Group.<init>()V").toString();
    assert made.intern() != made;
  }
}
