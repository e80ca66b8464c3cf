package beanproof.model.java.lang;

/** Counts unnamed threads without reflection. */
public final class Thread_ThreadNumberingModel {
  private static int count;

  private Thread_ThreadNumberingModel() {}

  public static void initializeClass() {}

  public static int next() {
    return count++;
  }
}
