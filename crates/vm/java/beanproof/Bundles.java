package beanproof;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.MissingResourceException;
import java.util.PropertyResourceBundle;
import java.util.ResourceBundle;

/** Finds the program's properties files as {@code ResourceBundle.getBundle} specifies it. */
public final class Bundles {
  private static final ResourceBundle.Control NAMES =
      ResourceBundle.Control.getControl(ResourceBundle.Control.FORMAT_DEFAULT);
  private static final Map<List<Object>, ResourceBundle> LOADED = new HashMap<>();

  private Bundles() {}

  /** Ends the path if the JDK asks, whose bundles are in its modules. */
  private static native void requireProgramAsCaller();

  public static ResourceBundle find(String baseName, Locale locale, ClassLoader loader) {
    requireProgramAsCaller();
    if (baseName == null || locale == null || loader == null) {
      throw new NullPointerException();
    }
    ResourceBundle found = chain(baseName, locale, loader);
    boolean isFitting = found != null && (!found.getLocale().equals(Locale.ROOT) || locale.equals(Locale.ROOT));
    if (!isFitting && !locale.equals(Locale.getDefault())) {
      found = chain(baseName, Locale.getDefault(), loader);
    }
    if (found == null) {
      String message = "Can't find bundle for base name " + baseName + ", locale " + locale;
      throw new MissingResourceException(message, baseName + "_" + locale, "");
    }
    return found;
  }

  private static ResourceBundle chain(String baseName, Locale locale, ClassLoader loader) {
    List<Locale> candidates = NAMES.getCandidateLocales(baseName, locale);
    ResourceBundle found = null;
    for (int i = candidates.size() - 1; i >= 0; i--) {
      List<Object> key = Arrays.asList(baseName, candidates.get(i));
      ResourceBundle bundle = LOADED.get(key);
      if (bundle == null && (bundle = load(NAMES.toBundleName(baseName, candidates.get(i)), loader)) != null) {
        Vm.set(bundle, "name", baseName);
        Vm.set(bundle, "locale", candidates.get(i));
        Vm.set(bundle, "parent", found);
        LOADED.put(key, bundle);
      }
      found = bundle == null ? found : bundle;
    }
    return found;
  }

  private static ResourceBundle load(String name, ClassLoader loader) {
    if (Resource.open(loader, NAMES.toResourceName(name, "class")) != null) {
      throw Vm.unsupported("a resource bundle that is a class");
    }
    InputStream properties = Resource.open(loader, NAMES.toResourceName(name, "properties"));
    try {
      return properties == null ? null : new PropertyResourceBundle(properties);
    } catch (IOException | IllegalArgumentException malformed) {
      throw Vm.unsupported("a malformed resource bundle");
    }
  }
}
