package beanproof.model.sun.util.locale.provider;

import beanproof.LocaleData;
import java.util.Collections;
import java.util.Locale;
import java.util.Set;

/** Does without the list of all locales. The methods that would show that list are unsupported. */
public final class JRELocaleProviderAdapterModel {
  private JRELocaleProviderAdapterModel() {}

  public static Set<String> getLanguageTagSet(Object adapter, String category) {
    return Collections.emptySet();
  }

  public static boolean isSupportedProviderLocale(Object adapter, Locale locale, Set<String> tags) {
    return LocaleData.isSupported(locale);
  }
}
