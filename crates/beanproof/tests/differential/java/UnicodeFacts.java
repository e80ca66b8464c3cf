import java.util.Locale;
import java.util.Random;

/** What the string summaries take for granted of Unicode. It runs on a real JVM only. */
final class UnicodeFacts {
  private static final String ALIASES = "\u0130i\u0131i\u017fs\u212ak";
  private static final String AWKWARD = "aA I.'\u00df\u0130\u0307\u0390\u03a3\u03a3\u0345\ud801\udc00\udc28\ufb03\uffff";

  private UnicodeFacts() {}

  public static void main(String[] arguments) {
    for (int codePoint = 0; codePoint <= Character.MAX_CODE_POINT; codePoint++) {
      assert Character.isBmpCodePoint(codePoint) || !Character.isWhitespace(codePoint) : codePoint;
      checkCaseMapping("A" + Character.toString(codePoint) + "b");
    }
    for (int unit = 0x80; unit <= Character.MAX_VALUE; unit++) {
      int alias = ALIASES.indexOf(unit);
      String other = Character.toString(unit);
      for (char ascii = 0; ascii < 0x80; ascii++) {
        boolean isAlias = alias >= 0 && ALIASES.charAt(alias + 1) == Character.toLowerCase(ascii);
        assert other.equalsIgnoreCase(String.valueOf(ascii)) == isAlias : unit;
      }
    }
    Random random = new Random(1);
    for (int round = 0; round < 50_000; round++) {
      StringBuilder text = new StringBuilder("A");
      random.ints(random.nextInt(7), 0, AWKWARD.length()).forEach(at -> text.append(AWKWARD.charAt(at)));
      checkCaseMapping(text.toString());
      String other = text.reverse().toString();
      text.toString().regionMatches(true, 1, other, 0, other.length() - 1);
    }
    System.out.println("checked");
  }

  /** Takes a text that starts with {@code A}. Nothing throws, and each unit becomes one to three. */
  private static void checkCaseMapping(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    String upper = text.toUpperCase(Locale.ROOT);
    assert lower.charAt(0) == 'a' && upper.charAt(0) == 'A' : text;
    assert Math.min(lower.length(), upper.length()) >= text.length() : text;
    assert Math.max(lower.length(), upper.length()) <= 3 * text.length() : text;
  }
}
