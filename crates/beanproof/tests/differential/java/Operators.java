/** Each arithmetic, conversion and comparison instruction, with switches and arrays. */
final class Operators extends Topic {
  @Override
  void run() {
    assert agrees(() -> i() + i());
    assert agrees(() -> i() - i());
    assert agrees(() -> i() * i());
    assert agrees(() -> i() / i());
    assert agrees(() -> i() % i());
    assert agrees(() -> i() & i());
    assert agrees(() -> i() | i());
    assert agrees(() -> i() ^ i());
    assert agrees(() -> i() << i());
    assert agrees(() -> i() >> i());
    assert agrees(() -> i() >>> i());
    assert agrees(() -> -i());

    assert agrees(() -> l() + l());
    assert agrees(() -> l() - l());
    assert agrees(() -> l() * l());
    assert agrees(() -> l() / l());
    assert agrees(() -> l() % l());
    assert agrees(() -> l() & l());
    assert agrees(() -> l() | l());
    assert agrees(() -> l() ^ l());
    assert agrees(() -> l() << i());
    assert agrees(() -> l() >> i());
    assert agrees(() -> l() >>> i());
    assert agrees(() -> -l());

    assert agrees(() -> f() + f());
    assert agrees(() -> f() - f());
    assert agrees(() -> f() * f());
    assert agrees(() -> f() / f());
    assert agrees(() -> f() % f());
    assert agrees(() -> -f());

    assert agrees(() -> d() + d());
    assert agrees(() -> d() - d());
    assert agrees(() -> d() * d());
    assert agrees(() -> d() / d());
    assert agrees(() -> d() % d());
    assert agrees(() -> -d());

    assert agrees(() -> (byte) i());
    assert agrees(() -> (char) i());
    assert agrees(() -> (short) i());
    assert agrees(() -> (long) i());
    assert agrees(() -> (float) i());
    assert agrees(() -> (double) i());
    assert agrees(() -> (int) l());
    assert agrees(() -> (float) l());
    assert agrees(() -> (double) l());
    assert agrees(() -> (int) f());
    assert agrees(() -> (long) f());
    assert agrees(() -> (double) f());
    assert agrees(() -> (int) d());
    assert agrees(() -> (long) d());
    assert agrees(() -> (float) d());

    assert agrees(() -> {
      int x = i(), y = below(3) == 0 ? x : i();
      return all(x < y, x <= y, x == y, x != y, x >= y, x > y);
    });
    assert agrees(() -> {
      long x = l(), y = below(3) == 0 ? x : l();
      return all(x < y, x <= y, x == y, x != y, x >= y, x > y);
    });
    assert agrees(() -> {
      float x = f(), y = below(3) == 0 ? x : f();
      return all(x < y, x <= y, x == y, x != y, x >= y, x > y);
    });
    assert agrees(() -> {
      double x = d(), y = below(3) == 0 ? x : d();
      return all(x < y, x <= y, x == y, x != y, x >= y, x > y);
    });
    assert agrees(() -> { int x = n(); return all(x < 0, x <= 0, x == 0, x != 0, x >= 0, x > 0); });
    assert agrees(() -> { int x = i(); x += 200; x--; return x; });
    assert agrees(() -> switch (n()) { case 0 -> 5; case 1, 2 -> 6; case 3 -> 7; default -> 8; });
    assert agrees(() -> switch (i()) { case -129 -> 5; case 0, 65536 -> 6; case Integer.MIN_VALUE -> 7; default -> 8;
        });
    assert agrees(() -> switch (part()) { case "" -> 1; case "a" -> 2; case "b", " " -> 3; default -> 4; });
    assert agrees(() -> worded(() -> ints()[n()]));
    assert agrees(() -> worded(() -> new long[tied(below(4) - 1)]));
    assert agrees(() -> new int[tied(below(4) - 1)][tied(below(4) - 1)]);
    assert agrees(() -> worded(() -> i() / tied(below(2))));
    assert agrees(() -> { byte[] bytes = new byte[4]; bytes[n()] += (byte) i(); return bytes; });
    assert agrees(() -> { Object[] cells = {"a", null, 3}; cells[n()] = 4L; return cells[n()]; });
  }
}
