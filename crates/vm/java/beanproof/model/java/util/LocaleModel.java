package beanproof.model.java.util;

import java.util.Locale;

/** The default locale is en_US. */
public final class LocaleModel {
  private LocaleModel() {}

  public static Locale initDefault() {
    return Locale.US;
  }

  public static Locale initDefault(Locale.Category category) {
    return Locale.getDefault();
  }
}
