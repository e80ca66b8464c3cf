// valid-assert: safe
// no-runtime-exception: safe
// Static, bound, unbound, constructor, array and super references, with boxing and widening.

import java.io.Serializable;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.sosy_lab.sv_benchmarks.Verifier;

public class Main {
  static class Base {
    int value() {
      return 1;
    }
  }

  static class Derived extends Base {
    @Override
    int value() {
      IntSupplier inherited = super::value;
      return inherited.getAsInt() + 1;
    }
  }

  public static void main(String[] args) throws Exception {
    int input = Verifier.nondetInt();
    Function<Integer, Integer> complement = Integer::reverseBytes;
    ToLongFunction<Integer> widened = Integer::intValue;
    Supplier<Base> constructor = Derived::new;
    IntSupplier bound = constructor.get()::value;
    IntFunction<int[]> array = int[]::new;
    IntSupplier capturing = (IntSupplier & Serializable) () -> input + 1;
    assert complement.apply(1) == 1 << 24 && widened.applyAsLong(input) == input && bound.getAsInt() == 2;
    assert array.apply(3).length == 3 && capturing.getAsInt() - 1 == input && capturing instanceof Serializable;
  }
}
