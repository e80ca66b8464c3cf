import java.util.Arrays;

/** The methods of {@code String} that have summaries, and some that run on the fields of a symbolic string. */
final class Strings extends Topic {
  @Override
  void run() {
    assert agrees(() -> new String(s()));
    assert agrees(() -> new String(s().toCharArray()));
    assert agrees(() -> new String(s().toCharArray(), n(), n()));
    assert agrees(() -> new String(new char[] {c(), 'x', c()}, n(), n()));
    assert agrees(() -> String.valueOf(c()));
    assert agrees(() -> {
      String s = s();
      return all(s.length(), s.isEmpty(), s.hashCode(), s.toCharArray(), s.toString());
    });
    assert agrees(() -> worded(() -> s().charAt(n())));
    assert agrees(() -> text(4).charAt(n()));
    assert agrees(() -> s().concat(part()));
    assert agrees(() -> part().concat(s()));
    assert agrees(() -> s() + part() + c());
    assert agrees(() -> part() + "");
    assert agrees(() -> s().substring(n()));
    assert agrees(() -> s().substring(n(), n()));
    assert agrees(() -> text(4).substring(n(), n()));
    assert agrees(() -> { String s = s(); return s.substring(tied(0), s.length()); });
    assert agrees(() -> s().trim());
    assert agrees(() -> tied(" ".repeat(below(3))).trim());
    assert agrees(() -> s().replace(c(), c()));
    assert agrees(() -> s().replace('a', c()));
    assert agrees(() -> {
      char[] target = {'1', '2', '3', '4', '5', '6'};
      s().getChars(tied(below(2)), n(), target, n());
      return target;
    });
    assert agrees(() -> { String s = s(); return s.intern() == new String(s).intern(); });
    assert agrees(() -> tied("a literal").intern() == "a literal");

    assert agrees(() -> part().equals(part()));
    assert agrees(() -> {
      String text = text(below(4));
      return all(tied(text).equals(text), text.equals(tied(text)), s().equals(null));
    });
    assert agrees(() -> s().compareTo(s()));
    assert agrees(() -> part().compareTo(part()));
    assert agrees(() -> {
      String text = text(3);
      return tied(text).compareTo(text.substring(below(4)) + text(below(2)));
    });
    assert agrees(() -> s().startsWith(part()));
    assert agrees(() -> s().startsWith(part(), n()));
    assert agrees(() -> s().endsWith(part()));
    assert agrees(() -> s().contains(part()));
    assert agrees(() -> s().regionMatches(n(), s(), n(), n()));
    assert agrees(() -> tied("aab").regionMatches(n(), "abaa", n(), tied(below(4) - 2)));
    assert agrees(() -> s().indexOf(c()));
    assert agrees(() -> s().indexOf(c(), n()));
    assert agrees(() -> s().indexOf(i()));
    assert agrees(() -> tied("a\ud83d\ude00b\ud83d\ude00").indexOf(tied(0x1F600), n()));
    assert agrees(() -> s().indexOf(part()));
    assert agrees(() -> s().indexOf(part(), n()));
    assert agrees(() -> s().lastIndexOf(c()));
    assert agrees(() -> s().lastIndexOf('a', n()));
    assert agrees(() -> tied("a\ud83d\ude00b\ud83d\ude00").lastIndexOf(tied(0x1F600), n()));
    assert agrees(() -> s().lastIndexOf(part()));
    assert agrees(() -> s().lastIndexOf(part(), n()));

    assert agrees(() -> s().codePointAt(n()));
    assert agrees(() -> part().repeat(tied(below(4) - 1)));
    assert agrees(() -> part().equalsIgnoreCase(part()));
    assert agrees(() -> s().strip());
    assert agrees(() -> part().isBlank());
    assert agrees(() -> s().regionMatches(true, n(), s(), n(), n()));
    assert agrees(() -> part().toUpperCase());
    assert agrees(() -> part().toLowerCase());
    assert agrees(() -> s().split("a"));
    assert agrees(() -> String.join("-", part(), part()));
    assert agrees(() -> part().getBytes());
    assert agrees(() -> Arrays.equals(s().toCharArray(), s().toCharArray()));
  }
}
