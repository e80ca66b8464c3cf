/** {@code StringBuilder} and {@code StringBuffer}, with their capacity. */
final class Builders extends Topic {
  /** A Latin-1 builder with no room to spare. */
  private static StringBuilder tight() {
    return new StringBuilder(4).append(tied("abcd"));
  }

  @Override
  void run() {
    assert agrees(() -> new StringBuilder(s()));
    assert agrees(() -> new StringBuilder(s()).toString());
    assert agrees(() -> new StringBuilder().append(part()).toString());
    assert agrees(() -> new StringBuilder(below(5)).append(s()).append(s()));
    assert agrees(() -> new StringBuilder(tied(below(5) - 1)).append(text(below(9))));
    assert agrees(() -> new StringBuilder(below(3)).append(c()).append(c()).append('\u20ac').append(c()));
    assert agrees(() -> new StringBuilder(below(9)).append(i()));
    assert agrees(() -> new StringBuilder(below(9)).append(l()));
    assert agrees(() -> new StringBuilder(below(4)).append(part()).append(12345).append(-6L).append(true));
    assert agrees(() -> new StringBuilder(below(4)).append(part()).append((String) null).append((Object) null));
    assert agrees(() -> new StringBuilder(part()).append(1.5).append(2.5f).toString());
    assert agrees(() -> new StringBuilder(part()).append(s().toCharArray()));
    assert agrees(() -> new StringBuilder(part()).append(new StringBuilder(s())));
    assert agrees(() -> tight().append(s().toCharArray(), n(), n()));
    assert agrees(() -> tight().append(new char[] {c(), '\u20ac'}));
    assert agrees(() -> tight().append(s(), n(), n()));
    assert agrees(() -> tight().append(new StringBuilder(s())));
    assert agrees(() -> tight().append(new StringBuilder("\u20ac").append(c()).deleteCharAt(0)));
    assert agrees(() -> tight().insert(n(), c()));
    assert agrees(() -> tight().insert(1, s()));
    assert agrees(() -> tight().insert(n(), s().toCharArray()));
    assert agrees(() -> tight().insert(1, s(), n(), n()));
    assert agrees(() -> tight().replace(n(), n(), s()));
    assert agrees(() -> new StringBuilder(s()).lastIndexOf(part(), n()));
    assert agrees(() -> new StringBuilder(s()).charAt(n()));
    assert agrees(() -> new StringBuilder(s()).reverse());
    assert agrees(() -> new StringBuilder(s()).insert(n(), part()));
    assert agrees(() -> new StringBuilder(s()).delete(n(), n()));
    assert agrees(() -> new StringBuilder(s()).deleteCharAt(n()).toString());
    assert agrees(() -> new StringBuilder(s()).replace(n(), n(), part()));
    assert agrees(() -> new StringBuilder(s()).substring(n()));
    assert agrees(() -> new StringBuilder(s()).indexOf(part()));
    assert agrees(() -> new StringBuilder("\u20ac").append(part()).deleteCharAt(0).toString().equals("a"));
    assert agrees(() -> {
      StringBuilder builder = new StringBuilder(s());
      builder.setLength(tied(below(9)));
      return builder.append(c());
    });
    assert agrees(() -> {
      StringBuilder builder = new StringBuilder(s());
      builder.setCharAt(n(), c());
      return builder;
    });
    assert agrees(() -> {
      StringBuilder builder = new StringBuilder(s());
      builder.trimToSize();
      return builder.append(c());
    });
    assert agrees(() -> {
      StringBuffer buffer = new StringBuffer(part());
      return all(buffer.toString(), buffer.append(c()).toString(), buffer.append(n()).toString(), buffer.capacity());
    });
  }
}
