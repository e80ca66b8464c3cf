/** Static methods on numbers, whose paths are joined into one term. */
final class Merged extends Topic {
  private static int codePoint() {
    return tied(below(3) == 0 ? below(0x600) : below(2) == 0 ? 0x10400 + below(0xB0) : below(0x120000) - 0x100);
  }

  @Override
  void run() {
    assert agrees(() -> Character.getType(codePoint()));
    assert agrees(() -> Character.toLowerCase(codePoint()));
    assert agrees(() -> Character.toTitleCase((char) codePoint()));
    assert agrees(() -> Character.getNumericValue(codePoint()));
    assert agrees(() -> Character.digit(c(), tied(below(40))));
    assert agrees(() -> Character.forDigit(tied(below(20) - 1), tied(below(40))));
    assert agrees(() -> all(Character.isJavaIdentifierPart(codePoint()), Character.isWhitespace(c())));
    assert agrees(() -> all(Long.numberOfTrailingZeros(l()), Integer.highestOneBit(i()), Long.compareUnsigned(l(), l())));
    assert agrees(() -> Long.divideUnsigned(l(), l()));
    assert agrees(() -> Math.toIntExact(l()));
    assert agrees(() -> all(Math.ulp(d()), Math.signum(f()), Math.nextAfter(d(), d()), Double.compare(d(), d())));
  }
}
