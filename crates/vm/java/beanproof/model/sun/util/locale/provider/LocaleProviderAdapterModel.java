package beanproof.model.sun.util.locale.provider;

import beanproof.LocaleData;
import java.util.Locale;

/** CLDR serves every locale that {@link LocaleData} supports. */
public final class LocaleProviderAdapterModel {
  private LocaleProviderAdapterModel() {}

  public static Object getAdapter(Class<?> provider, Locale locale) {
    return LocaleData.adapter(locale);
  }
}
