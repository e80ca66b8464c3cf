package beanproof.model.sun.util.resources;

import beanproof.LocaleData;
import java.util.Locale;
import java.util.ResourceBundle;

/** See {@link LocaleData}. */
public final class LocaleDataModel {
  private LocaleDataModel() {}

  public static ResourceBundle getBundle(String baseName, Locale locale) {
    return LocaleData.bundle(baseName, locale);
  }

  public static ResourceBundle getSupplementary(String baseName, Locale locale) {
    return LocaleData.ownBundle(baseName, locale, null);
  }
}
