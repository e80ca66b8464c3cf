import org.sosy_lab.sv_benchmarks.Verifier;

/** The functions of {@code Math} of which beanproof knows only bounds. */
final class Transcendentals extends Topic {
  /** Where a function turns, has a pole, or overflows. */
  private static final double[] CRITICAL = {0, 1, 2, 3, Math.PI / 2, Math.PI, 2 * Math.PI, 709.782712893384, 745.1332191019411};

  @Override
  void run() {
    assert agrees(() -> below(2) == 0 ? Math.sin(x()) : StrictMath.sin(x()));
    assert agrees(() -> below(2) == 0 ? Math.cos(x()) : StrictMath.cos(x()));
    assert agrees(() -> below(2) == 0 ? Math.tan(x()) : StrictMath.tan(x()));
    assert agrees(() -> below(2) == 0 ? Math.asin(x()) : StrictMath.asin(x()));
    assert agrees(() -> below(2) == 0 ? Math.acos(x()) : StrictMath.acos(x()));
    assert agrees(() -> below(2) == 0 ? Math.atan(x()) : StrictMath.atan(x()));
    assert agrees(() -> below(2) == 0 ? Math.sinh(x()) : StrictMath.sinh(x()));
    assert agrees(() -> below(2) == 0 ? Math.cosh(x()) : StrictMath.cosh(x()));
    assert agrees(() -> below(2) == 0 ? Math.tanh(x()) : StrictMath.tanh(x()));
    assert agrees(() -> below(2) == 0 ? Math.exp(x()) : StrictMath.exp(x()));
    assert agrees(() -> below(2) == 0 ? Math.expm1(x()) : StrictMath.expm1(x()));
    assert agrees(() -> below(2) == 0 ? Math.log(x()) : StrictMath.log(x()));
    assert agrees(() -> below(2) == 0 ? Math.log10(x()) : StrictMath.log10(x()));
    assert agrees(() -> below(2) == 0 ? Math.log1p(x()) : StrictMath.log1p(x()));
    assert agrees(() -> below(2) == 0 ? Math.cbrt(x()) : StrictMath.cbrt(x()));
    assert agrees(() -> below(2) == 0 ? Math.atan2(x(), x()) : StrictMath.atan2(x(), x()));
    assert agrees(() -> below(2) == 0 ? Math.pow(x(), x()) : StrictMath.pow(x(), x()));
    assert agrees(() -> below(2) == 0 ? Math.hypot(x(), x()) : StrictMath.hypot(x(), x()));
    assert agrees(() -> below(2) == 0 ? Math.IEEEremainder(x(), x()) : StrictMath.IEEEremainder(x(), x()));
  }

  /** Only bounds on the argument are known, so the result has to lie within the bounds that they give. */
  private static double x() {
    double constant = constant();
    double other = below(3) == 0 ? constant : constant();
    if (!symbolic || Double.isNaN(constant + other)) {
      return tied(constant);
    }
    double value = Verifier.nondetDouble();
    tie(Math.min(constant, other) <= value);
    tie(value <= Math.max(constant, other));
    return value;
  }

  private static double constant() {
    if (below(2) == 0) {
      return real();
    }
    double critical = CRITICAL[below(CRITICAL.length)] * (1 - 2 * below(2));
    return critical + Math.ulp(critical) * (below(3) - 1);
  }
}
