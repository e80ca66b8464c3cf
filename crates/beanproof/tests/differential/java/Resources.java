import java.io.*;
import java.security.MessageDigest;
import java.util.*;

/** Files on the class path, resource bundles and digests. The files are in {@code ../resources}. */
final class Resources extends Topic {
  private static final String[] DIGESTS = {"MD2", "md5", "SHA", "SHA1", "SHA-1", "SHA-224", "sha-256", "SHA-384",
    "SHA-512", "SHA-512/224", "SHA-512/256", "SHA3-224", "SHA3-256", "SHA3-384", "SHA3-512"};
  private static final String[] FILES = {"texts/Words.properties", "texts/Words_de.properties", "texts/none", "none"};
  private static final Locale[] LOCALES =
      {Locale.ROOT, Locale.US, Locale.UK, Locale.GERMAN, Locale.GERMANY, Locale.FRANCE, Locale.TAIWAN};
  private static final String[] BUNDLES = {"texts.Words", "texts.English", "texts.None"};

  private static Object read(InputStream stream, int length) throws IOException {
    if (stream == null) {
      return "none";
    }
    try (stream) {
      byte[] part = new byte[length];
      return all(stream.available(), stream.read(), stream.read(part), Arrays.toString(part), stream.available(),
          Arrays.toString(stream.readAllBytes()), stream.read(), stream.read(part), stream.read(part, 0, 0));
    }
  }

  private static Object describe(ResourceBundle bundle) {
    return all(bundle.getLocale(), bundle.getBaseBundleName(), new TreeSet<>(bundle.keySet()), bundle.getString("one"));
  }

  private static Object digests(String text) throws Exception {
    List<Object> results = new ArrayList<>();
    for (int i = below(5); i < DIGESTS.length; i += 5) {
      MessageDigest digest = MessageDigest.getInstance(DIGESTS[i]);
      digest.update(text.repeat(below(20)).getBytes("UTF-8"));
      MessageDigest copy = (MessageDigest) digest.clone();
      results.add(all(copy.getAlgorithm(), digest.getDigestLength(), Arrays.toString(copy.digest(new byte[1]))));
    }
    return results.toArray();
  }

  @Override
  void run() {
    assert agrees(() -> read(Resources.class.getResourceAsStream(FILES[below(4)]), below(9)));
    assert agrees(() -> read(Resources.class.getResourceAsStream("/" + FILES[below(4)]), below(200)));
    assert agrees(() -> read(ClassLoader.getSystemResourceAsStream(below(5) == 0 ? null : FILES[below(4)]), 3));
    assert agrees(() -> worded(() -> describe(ResourceBundle.getBundle(BUNDLES[below(3)]))));
    assert agrees(() -> worded(() -> describe(ResourceBundle.getBundle(BUNDLES[below(3)], LOCALES[below(7)]))));
    assert agrees(() -> describe(
        ResourceBundle.getBundle(BUNDLES[below(2)], LOCALES[below(7)], Resources.class.getClassLoader())));
    assert agrees(() -> worded(() -> ResourceBundle.getBundle(BUNDLES[0], LOCALES[below(7)]).getString("three")));
    assert agrees(() -> digests(s()));
    assert agrees(() -> worded(() -> MessageDigest.getInstance(null)));
  }
}
