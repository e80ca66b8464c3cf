package beanproof.model.java.io;

/** Only a stand-in is ever made, which needs no file descriptors. */
public final class FileOutputStreamModel {
  private FileOutputStreamModel() {}

  public static void initializeClass() {}
}
