package beanproof.world;

/** For {@code Math} and {@code StrictMath}. */
public final class MathStandIn {
  private MathStandIn() {}

  public static double random() {
    return Choice.between("a random number", null, 0.0, 0x1.fffffffffffffp-1);
  }
}
