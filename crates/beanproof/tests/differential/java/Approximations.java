import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The calls on text whose summaries allow several results. */
final class Approximations extends Topic {
  private static final String CASES =
      "aZi.\u00df\u00b5\u00ff\u00e9\u00c9\u0130\u0131\u0149\u017f\u01c5\u0390\u03a3\u03c2\u212a\ufb03\ud801\udc00\udc28";
  private static final String[] ALIKE = {
    "kK\u212a", "sS\u017f", "iI\u0130\u0131", "\u00e9\u00c9", "\u00b5\u03bc\u039c", "\u00ff\u0178", "\u03a3\u03c3\u03c2", "[{"
  };
  private static final String[] PATTERNS = {
    "a", "a*", "(a|b)+1", "(a)|(b)", "^\\w+$", "\\s*", "[^a]", "(?:a{2})?b", ".\\z", "", "a*?", "\\A"
  };
  private static final String SUBJECTS = "aaabb1 \n\ud83d\ude00";
  private static final Charset[] CHARSETS = {
    StandardCharsets.UTF_8, StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1, StandardCharsets.US_ASCII
  };

  @Override
  void run() {
    assert agrees(() -> tied("a\u00df" + drawn(CASES, 3)).toUpperCase(Locale.ROOT));
    assert agrees(() -> tied(drawn(CASES, 4)).toUpperCase(Locale.ROOT));
    assert agrees(() -> tied(drawn(CASES, 4)).toLowerCase(Locale.ROOT));
    assert agrees(() -> tied("A" + drawn("\u0130\u03a3\u00e9", 3)).toLowerCase(Locale.US));
    assert agrees(() -> {
      String first = ALIKE[below(ALIKE.length)];
      return tied(one(first) + one("\u00e9\u03a3") + drawn("aA", 2)).equalsIgnoreCase(tied(one(first) + one("\u00c9\u03c2") + drawn("aA", 2)));
    });
    assert agrees(() -> tied("x\ud801" + one("\udc00\udc28") + "a").regionMatches(true, 1, tied("\ud801\udc28" + one("Ab")), 0, 1 + below(3)));
    assert agrees(() -> tied(drawn("aab", 5) + "aa").replace(tied("a" + drawn("a", 2)), tied(drawn("a\u20ac", 4))));
    assert agrees(() -> tied("ab".repeat(2 + below(2)) + drawn("ab", 2)).replace("ab", drawn("x", 2)));

    assert agrees(() -> Double.toString(d()));
    assert agrees(() -> Float.toString(f()));
    assert agrees(() -> new StringBuilder("x").append(d()).append(f()).toString());
    assert agrees(() -> Double.toString(tied(-0x1.0000000000001p-1022)) == "-Infinity");

    assert agrees(() -> worded(() -> (below(2) == 0 ? null : "a").length()));
    assert agrees(() -> worded(() -> below(2) == 0 ? ((int[]) null)[0] : length(String::length)));
    assert agrees(() -> worded(() -> (Integer) (Object) part()));
    assert agrees(() -> worded(() -> copy(new int[2], new int[3], tied(3 + below(3)))));
    assert agrees(() -> worded(() -> copy(below(2) == 0 ? new int[2] : new Object[] {"a"}, new Integer[3], 1)));

    assert agrees(() -> tied(drawn(SUBJECTS, 5)).matches(PATTERNS[below(PATTERNS.length)]));
    assert agrees(() -> {
      Matcher matcher = matcher();
      return all(found(matcher, matcher.find()), found(matcher, matcher.find()));
    });
    assert agrees(() -> {
      Matcher matcher = matcher();
      return found(matcher, below(2) == 0 ? matcher.lookingAt() : matcher.matches());
    });
    assert agrees(() -> listed(tied(drawn(",,a", 4) + ",").split(",")));
    assert agrees(() -> listed(tied(drawn(".a", 5)).split("\\.", tied(below(4) - 1))));
    assert agrees(() -> listed(tied(drawn(SUBJECTS, 4)).split(PATTERNS[1 + below(PATTERNS.length - 1)], below(4) - 1)));

    assert agrees(() -> URLEncoder.encode(tied(drawn("aZ9 *-._+%~/\u00e9\u20ac\ud83d\ude00", 4)), charset()));
    assert agrees(() -> worded(() -> URLDecoder.decode(tied(drawn("a+", 3) + drawn("%%%4e+-g\u0664", 5)), charset())));
    assert agrees(() -> URLDecoder.decode(tied(drawn("a+", 3) + "%" + one("4cE") + "2%82" + drawn("+b", 2)), charset()));
  }

  private static String one(String alphabet) {
    return String.valueOf(alphabet.charAt(below(alphabet.length())));
  }

  private static String drawn(String alphabet, int bound) {
    StringBuilder text = new StringBuilder();
    for (int left = below(bound); left > 0; left--) {
      text.append(one(alphabet));
    }
    return text.toString();
  }

  private static int length(Function<String, Integer> method) {
    return method.apply(null);
  }

  private static Object copy(Object source, Object target, int count) {
    System.arraycopy(source, 0, target, 0, count);
    return target;
  }

  private static Matcher matcher() {
    return Pattern.compile(PATTERNS[below(PATTERNS.length)]).matcher(tied(drawn(SUBJECTS, 6)));
  }

  private static Object found(Matcher matcher, boolean isFound) {
    if (!isFound) {
      return matcher.hitEnd();
    }
    int lastGroup = matcher.groupCount();
    return all(matcher.start(), matcher.end(), matcher.start(lastGroup), matcher.end(lastGroup), matcher.requireEnd());
  }

  /** An array that reflection can read. */
  private static Object listed(String[] pieces) {
    int count = pieces.length;
    return all(count, count > 0 ? pieces[0] : null, count > 1 ? pieces[count - 1] : null);
  }

  private static Charset charset() {
    return CHARSETS[below(CHARSETS.length)];
  }
}
