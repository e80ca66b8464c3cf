package beanproof.model.sun.util.cldr;

import beanproof.LocaleData;
import beanproof.Vm;
import java.util.Locale;
import java.util.Set;

/** Does without the tables of all locales. A path that reads one of them after all is unsupported. */
public final class CLDRLocaleProviderAdapterModel {
  private CLDRLocaleProviderAdapterModel() {}

  public static void initializeClass() {}

  public static void construct(Object adapter) {
    Vm.call("sun/util/locale/provider/JRELocaleProviderAdapter.<init>()V", adapter);
  }

  public static boolean isSupportedProviderLocale(Object adapter, Locale locale, Set<String> tags) {
    return LocaleData.isSupported(locale);
  }
}
