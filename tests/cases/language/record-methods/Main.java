// valid-assert: safe
// no-runtime-exception: safe
// Generated methods compare floats by their bits, and describe each component.

import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  record Point(int x, double weight, String name) {}

  public static void main(String[] args) throws Exception {
    int x = Verifier.nondetInt();
    int y = Verifier.nondetInt();
    assert new Point(x, Double.NaN, null).equals(new Point(y, Double.NaN, null)) == (x == y);
    assert !new Point(x, 0.0, "a").equals(new Point(x, -0.0, "a"));
    assert new Point(1, 0.0, "a").hashCode() == 31 * 31 + 'a';
    assert new Point(1, 0.5, null).toString().equals("Point[x=1, weight=0.5, name=null]");
  }
}
