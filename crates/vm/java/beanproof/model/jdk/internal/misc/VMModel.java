package beanproof.model.jdk.internal.misc;

/** The properties that a JVM saves as it starts. */
public final class VMModel {
  private VMModel() {}

  public static String getSavedProperty(String key) {
    return key.equals("java.lang.Integer.IntegerCache.high") ? null : System.getProperty(key);
  }
}
