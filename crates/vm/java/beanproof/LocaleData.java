package beanproof;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;

/** Finds the JDK's own locale data in {@code java.base}, without the service loaders that lead there on a JVM. */
public final class LocaleData {
  private static final Map<String, ResourceBundle> BUNDLES = new HashMap<>();

  private LocaleData() {}

  /** The locales whose bundles {@code locale} inherits, from the root down to itself. */
  private static Locale[] lineage(Locale locale) {
    if (locale.equals(Locale.US)) {
      return new Locale[] {Locale.ROOT, Locale.ENGLISH, Locale.US};
    } else if (locale.equals(Locale.ENGLISH)) {
      return new Locale[] {Locale.ROOT, Locale.ENGLISH};
    } else if (locale.equals(Locale.ROOT)) {
      return new Locale[] {Locale.ROOT};
    }
    throw Vm.unsupported("the data of the locale " + locale);
  }

  /** Never false, since the path ends at any other locale. */
  public static boolean isSupported(Locale locale) {
    return lineage(locale).length > 0;
  }

  public static Object adapter(Locale locale) {
    lineage(locale);
    Object type = Vm.get(Vm.statics(Vm.jdkClass("sun/util/locale/provider/LocaleProviderAdapter$Type")), "CLDR");
    return Vm.evaluate(
        "sun/util/locale/provider/LocaleProviderAdapter.forType(Lsun/util/locale/provider/LocaleProviderAdapter$Type;)"
            + "Lsun/util/locale/provider/LocaleProviderAdapter;",
        type);
  }

  /** The bundle of exactly this locale, or null. */
  public static ResourceBundle ownBundle(String baseName, Locale locale, ResourceBundle parent) {
    String name = lineage(locale).length == 1 ? baseName : baseName + "_" + locale;
    ResourceBundle bundle = BUNDLES.get(name);
    if (bundle == null && (bundle = (ResourceBundle) Vm.construct(name)) != null) {
      Vm.set(bundle, "parent", parent);
      Vm.set(bundle, "locale", locale);
      BUNDLES.put(name, bundle);
    }
    return bundle;
  }

  public static ResourceBundle bundle(String baseName, Locale locale) {
    ResourceBundle found = null;
    for (Locale level : lineage(locale)) {
      ResourceBundle bundle = ownBundle(baseName, level, found);
      found = bundle == null ? found : bundle;
    }
    if (found == null) {
      throw Vm.unsupported("the locale data " + baseName);
    }
    return found;
  }
}
