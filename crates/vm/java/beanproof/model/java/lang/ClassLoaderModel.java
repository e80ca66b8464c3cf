package beanproof.model.java.lang;

import beanproof.Resource;
import java.io.InputStream;

/** Reads resources without making URLs of them. */
public final class ClassLoaderModel {
  private ClassLoaderModel() {}

  public static InputStream getResourceAsStream(ClassLoader loader, String name) {
    return Resource.open(loader, name);
  }

  public static InputStream getSystemResourceAsStream(String name) {
    return Resource.open(ClassLoader.getSystemClassLoader(), name);
  }
}
