import java.util.Arrays;
import java.util.Locale;
import java.util.StringTokenizer;
import org.sosy_lab.sv_benchmarks.Verifier;

/** The exact parts of the summaries that stand for loops over a string. */
final class Edits extends Topic {
  private static final String[] NUMERALS = {
    "", "+", "-", "0", "-0", "+7", "--1", "1-", " 1", "2147483647", "2147483648", "-2147483648", "-2147483649",
    "9999999999", "10000000000", "0000000000000012", "-000000000002147483648", "0x0000000000001", "\u0661\uff12", "1a"
  };

  /** A constant in either mode. */
  private static String of(String alphabet, int length) {
    char[] units = new char[length];
    for (int at = 0; at < length; at++) {
      units[at] = alphabet.charAt(below(alphabet.length()));
    }
    return new String(units);
  }

  /** Ties the input only after the call, which must not know its length. */
  private static Object parsed(String constant) {
    String value = symbolic ? Verifier.nondetString() : constant;
    Object result = worded(() -> Integer.parseInt(value));
    if (value.length() != constant.length() || !value.equals(constant)) {
      Verifier.assume(false);
    }
    return result;
  }

  private static StringBuilder builder() {
    return new StringBuilder(below(3)).append(s());
  }

  @Override
  void run() {
    assert agrees(() -> builder().append(s().toCharArray(), n(), n()));
    assert agrees(() -> builder().append(s(), n(), n()));
    assert agrees(() -> builder().append(builder(), tied(below(2)), n()));
    assert agrees(() -> { StringBuilder builder = builder(); return builder.append(builder); });
    assert agrees(() -> builder().append(n() > 1));
    assert agrees(() -> builder().insert(n(), c()));
    assert agrees(() -> builder().insert(n(), (String) null));
    assert agrees(() -> builder().insert(n(), s().toCharArray()));
    assert agrees(() -> builder().insert(tied(below(2)), s().toCharArray(), n(), n()));
    assert agrees(() -> builder().insert(tied(below(2)), s(), n(), n()));
    assert agrees(() -> { StringBuilder builder = builder(); return builder.insert(tied(1), builder); });
    assert agrees(() -> new StringBuilder(text(4)).replace(n(), n(), part()));
    assert agrees(() -> builder().delete(tied(below(2)), n()).append(s()));
    assert agrees(() -> new StringBuilder(tied(of("a\ud83d\ude00", below(7)))).reverse());
    assert agrees(() -> builder().substring(n(), n()));
    assert agrees(() -> builder().indexOf(part(), n()));
    assert agrees(() -> builder().lastIndexOf(part(), n()));
    assert agrees(() -> {
      char[] target = {'1', '2', '3', '4', '5', '6'};
      builder().getChars(tied(below(2)), n(), target, n());
      return target;
    });
    assert agrees(() -> {
      StringBuffer buffer = new StringBuffer(s());
      return all(buffer.toString(), buffer.reverse().toString(), buffer.insert(0, c()).toString(), buffer.capacity());
    });

    assert agrees(() -> tied(of("@AZ[`az{", below(5))).toLowerCase(Locale.ROOT));
    assert agrees(() -> tied(of("@AZ[`az{", below(5))).toUpperCase(Locale.UK));
    assert agrees(() -> tied(of("iIsk\u0130\u0131\u017f\u212a", 1)).equalsIgnoreCase(of("isK", 1)));
    assert agrees(() -> tied(of("aA\u00e9\u00c9", 2)).equalsIgnoreCase(tied(of("aA\u00e9\u00c9", 2))));
    assert agrees(() -> tied(of("aAb", 4)).regionMatches(true, n(), tied(of("aA", 4)), tied(below(2)), n()));
    assert agrees(() -> tied(of("ab", below(6))).replace("ab", part()));
    assert agrees(() -> tied(of("a", below(4))).replace(tied("aa"), ""));
    assert agrees(() -> s().replace(part(), part()));
    assert agrees(() -> tied(of(" a\t\u00a0\u2003\u001c", below(4))).strip());
    assert agrees(() -> tied(of(" \u00a0\u2003", below(3))).isBlank());
    assert agrees(() -> s().repeat(tied(below(5) - 1)));
    for (String numeral : NUMERALS) {
      assert agrees(() -> parsed(numeral));
    }
    assert agrees(() -> {
      StringTokenizer tokens = new StringTokenizer(tied(of("ab, ", below(7))), ", ");
      return all(tokens.countTokens(), tokens.hasMoreTokens(), outcome(tokens::nextToken),
          outcome(() -> tokens.nextToken("b")));
    });
    assert agrees(() -> Arrays.equals(new int[] {tied(below(2)), 1}, new int[tied(below(2) + 1)]));
    assert agrees(() -> Arrays.equals(new byte[] {(byte) tied(below(2) - 1)}, new byte[] {-1}));
    assert agrees(() -> Arrays.equals(part().toCharArray(), below(3) == 0 ? null : part().toCharArray()));
  }
}
