package beanproof.model.java.util;

import beanproof.Bundles;
import java.util.Locale;
import java.util.ResourceBundle;

/** The look-ups without a module or a control. */
public final class ResourceBundleModel {
  private ResourceBundleModel() {}

  public static ResourceBundle getBundle(String baseName) {
    return getBundle(baseName, Locale.getDefault());
  }

  public static ResourceBundle getBundle(String baseName, Locale locale) {
    return getBundle(baseName, locale, ClassLoader.getSystemClassLoader());
  }

  public static ResourceBundle getBundle(String baseName, Locale locale, ClassLoader loader) {
    return Bundles.find(baseName, locale, loader);
  }
}
