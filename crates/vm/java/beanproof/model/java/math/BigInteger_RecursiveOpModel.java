package beanproof.model.java.math;

/** Leaves the depth up to which a product is computed in parallel at 0. The product does not depend on it. */
public final class BigInteger_RecursiveOpModel {
  private BigInteger_RecursiveOpModel() {}

  public static void initializeClass() {}
}
