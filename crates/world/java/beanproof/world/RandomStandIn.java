package beanproof.world;

import java.util.Random;

/** A generator without a seed gives any value in the documented range. Once it has a seed it is the JDK's. */
public final class RandomStandIn extends Random {
  private static final long serialVersionUID = 1;
  private static final String SOURCE = "a random number";

  private boolean isFree;

  public RandomStandIn() {
    super(0);
    isFree = true;
  }

  @Override
  public synchronized void setSeed(long seed) {
    isFree = false;
    super.setSeed(seed);
  }

  @Override
  protected int next(int bits) {
    return isFree ? nextInt() >>> 32 - bits : super.next(bits);
  }

  @Override
  public boolean nextBoolean() {
    return isFree ? Choice.flag(SOURCE, null) : super.nextBoolean();
  }

  @Override
  public int nextInt() {
    return isFree ? Choice.between(SOURCE, null, Integer.MIN_VALUE, Integer.MAX_VALUE) : super.nextInt();
  }

  @Override
  public int nextInt(int bound) {
    return isFree && bound > 0 ? Choice.between(SOURCE, null, 0, bound - 1) : super.nextInt(bound);
  }

  @Override
  public int nextInt(int origin, int bound) {
    return isFree && origin < bound ? Choice.between(SOURCE, null, origin, bound - 1) : super.nextInt(origin, bound);
  }

  @Override
  public long nextLong() {
    return isFree ? Choice.between(SOURCE, null, Long.MIN_VALUE, Long.MAX_VALUE) : super.nextLong();
  }

  @Override
  public long nextLong(long bound) {
    return isFree && bound > 0 ? Choice.between(SOURCE, null, 0, bound - 1) : super.nextLong(bound);
  }

  @Override
  public long nextLong(long origin, long bound) {
    return isFree && origin < bound ? Choice.between(SOURCE, null, origin, bound - 1) : super.nextLong(origin, bound);
  }

  @Override
  public float nextFloat() {
    return isFree ? Choice.between(SOURCE, null, 0f, 0x1.fffffep-1f) : super.nextFloat();
  }

  @Override
  public double nextDouble() {
    return isFree ? MathStandIn.random() : super.nextDouble();
  }

  @Override
  public synchronized double nextGaussian() {
    return isFree ? Choice.between(SOURCE, null, -Double.MAX_VALUE, Double.MAX_VALUE) : super.nextGaussian();
  }
}
