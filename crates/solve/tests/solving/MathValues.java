import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;

/** Prints, as raw bits, the results of the named functions of Math and StrictMath on edge values. */
public class MathValues {
    private static final double[] SIZES = {
        0, Double.MIN_VALUE, 1e-300, 1e-9, 0.5, Math.nextDown(1.0), 1, Math.PI / 2, 2, 3, Math.PI, 40, 709.78, 710.4,
        745.1, 1e22, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN
    };

    public static void main(String[] names) throws ReflectiveOperationException {
        double[] values = Arrays.stream(SIZES).flatMap(size -> Arrays.stream(new double[] {size, -size})).toArray();
        StringBuilder out = new StringBuilder();
        for (Class<?> owner : List.of(Math.class, StrictMath.class)) {
            for (Method method : owner.getMethods()) {
                if (!Arrays.asList(names).contains(method.getName())) {
                    continue;
                }
                boolean binary = method.getParameterCount() == 2;
                for (double a : values) {
                    for (double b : binary ? values : new double[] {a}) {
                        double result = (double) (binary ? method.invoke(null, a, b) : method.invoke(null, a));
                        out.append(method.getName());
                        for (double value : new double[] {a, b, result}) {
                            out.append(' ').append(Double.doubleToRawLongBits(value));
                        }
                        out.append('\n');
                    }
                }
            }
        }
        System.out.print(out);
    }
}
