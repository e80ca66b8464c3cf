package beanproof.model.java.lang;

/** The JVM's counter is not there. A native gives each thread an arbitrary identifier. */
public final class Thread_ThreadIdentifiersModel {
  private Thread_ThreadIdentifiersModel() {}

  public static void initializeClass() {}
}
