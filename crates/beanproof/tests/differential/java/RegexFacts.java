import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** What the summaries of regular expressions take for granted of plain patterns. It runs on a real JVM only. */
final class RegexFacts {
  private static final String[] TOKENS =
      ("a b a b ab abab . ^ $ | ( ( (?: ) ) ) [ [^ ] ] [ab] - & * * + ? {2} {0,2} {1,} {0} {30} "
              + "\\d \\D \\s \\S \\w \\W \\A \\z \\Z \\n \\r \\. \\\\")
          .split(" ");
  private static final String UNITS = "aaabb1 \r\n\u20ac\ud83d\ude00";

  private RegexFacts() {}

  public static void main(String[] arguments) {
    Random random = new Random(1);
    int patterns = 0;
    while (patterns < 50_000) {
      StringBuilder source = new StringBuilder();
      random.ints(random.nextInt(9), 0, TOKENS.length).forEach(at -> source.append(TOKENS[at]));
      Pattern pattern = plain(source.toString());
      for (int round = 0; pattern != null && round < 8; round++) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(8), 0, UNITS.length()).forEach(at -> text.append(UNITS.charAt(at)));
        check(pattern, text.toString(), random.nextInt(text.length() + 1), random.nextInt(4) - 1);
      }
      patterns += pattern == null ? 0 : 1;
    }
    System.out.println("checked");
  }

  private static Pattern plain(String source) {
    if (source.contains("&&") || source.matches(".*\\(\\?(?!:).*")) {
      return null;
    }
    try {
      return Pattern.compile(source);
    } catch (PatternSyntaxException malformed) {
      return null;
    }
  }

  /** Nothing throws, and a match lies between where the search starts and the end. */
  private static void check(Pattern pattern, String text, int from, int limit) {
    Matcher matcher = pattern.matcher(text);
    if (matcher.find(from)) {
      assert from <= matcher.start() && matcher.start() <= matcher.end() && matcher.end() <= text.length() : pattern;
      assert matcher.start(0) == matcher.start() && matcher.end(0) == matcher.end() : pattern;
    }
    matcher.region(from, text.length());
    assert !matcher.matches() || matcher.start() == from && matcher.end() == text.length() : pattern;
    assert !matcher.lookingAt() || matcher.start() == from && from <= matcher.end() && matcher.end() <= text.length() : pattern;
    int pieces = pattern.split(text, limit).length;
    assert pieces / 2 <= text.length() && (limit == 0 || pieces > 0) && (limit <= 0 || pieces <= limit) : pattern;
  }
}
