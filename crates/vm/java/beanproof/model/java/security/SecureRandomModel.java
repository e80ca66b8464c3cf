package beanproof.model.java.security;

import beanproof.Vm;
import beanproof.World;
import java.security.SecureRandom;

/** The default generator, which delivers any bytes. It has no provider, and a method that needs one ends the path. */
public final class SecureRandomModel {
  private SecureRandomModel() {}

  public static void initializeClass() {}

  public static void construct(SecureRandom random) {
    Vm.call("java/util/Random.<init>(J)V", random, 0L);
  }

  public static void nextBytes(SecureRandom random, byte[] bytes) {
    System.arraycopy(World.anyBytes("a random number", bytes.length), 0, bytes, 0, bytes.length);
  }
}
