/** Boxes, numbers as text, and {@code Math}. */
final class Numbers extends Topic {
  @Override
  void run() {
    assert agrees(() -> { int x = i(); return Integer.valueOf(x) == Integer.valueOf(x); });
    assert agrees(() -> { long x = l(); return Long.valueOf(x) == Long.valueOf(x); });
    assert agrees(() -> { short x = (short) i(); return Short.valueOf(x) == Short.valueOf(x); });
    assert agrees(() -> { char x = (char) i(); return Character.valueOf(x) == Character.valueOf(x); });
    assert agrees(() -> { byte x = (byte) i(); return Byte.valueOf(x) == Byte.valueOf(x); });
    assert agrees(() -> {
      double x = d();
      return all(Double.valueOf(x) == Double.valueOf(x), Double.valueOf(x).equals(x));
    });
    assert agrees(() -> Integer.valueOf(n()) == Integer.valueOf(below(4)));
    assert agrees(() -> Integer.toString(i()));
    assert agrees(() -> Long.toString(l()));
    assert agrees(() -> "" + (byte) i() + (n() > 1));
    assert agrees(() -> Integer.toHexString(i()));
    assert agrees(() -> Integer.parseInt(tied("" + (below(3000) - 1500) + text(below(4) / 3))));
    assert agrees(() -> all(Integer.bitCount(i()), Integer.numberOfLeadingZeros(i()), Long.reverseBytes(l()),
        Long.signum(l())));
    assert agrees(() -> {
      char unit = c();
      return all(Character.isLetter(unit), Character.isDigit(unit), Character.toUpperCase(unit));
    });

    assert agrees(() -> all(Math.abs(i()), Math.abs(l()), Math.abs(f()), Math.abs(d())));
    assert agrees(() -> all(Math.min(i(), i()), Math.max(i(), i()), Math.min(l(), l()), Math.max(l(), l())));
    assert agrees(() -> all(Math.min(f(), f()), Math.max(d(), d())));
    assert agrees(() -> all(Math.floor(d()), Math.ceil(d()), Math.rint(d())));
    assert agrees(() -> all(Math.sqrt(d()), StrictMath.sqrt(d())));
    assert agrees(() -> Math.round(d()));
    assert agrees(() -> Math.round(f()));
    assert agrees(() -> all(Float.intBitsToFloat(i()), Double.longBitsToDouble(l())));
    assert agrees(() -> all(Float.compare(f(), f()), Double.hashCode(d())));
    assert agrees(() -> Math.addExact(i(), i()));
    assert agrees(() -> Math.multiplyExact(l(), l()));
    assert agrees(() -> all(Math.floorDiv(i(), i()), Math.floorMod(l(), l())));
  }
}
