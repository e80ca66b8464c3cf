package beanproof.harness;

/** Evaluates the functions whose exact results only the JVM knows. */
final class MathFunctions {
    private MathFunctions() {}

    /** Functions are numbered in the order of {@code MathFn}. */
    static double evaluate(Message request) {
        boolean strict = request.take(1) != 0;
        int function = (int) request.take(1);
        double x = Double.longBitsToDouble(request.take(8));
        double y = request.hasMore() ? Double.longBitsToDouble(request.take(8)) : 0;
        return switch (function) {
            case 0 -> strict ? StrictMath.sin(x) : Math.sin(x);
            case 1 -> strict ? StrictMath.cos(x) : Math.cos(x);
            case 2 -> strict ? StrictMath.tan(x) : Math.tan(x);
            case 3 -> strict ? StrictMath.asin(x) : Math.asin(x);
            case 4 -> strict ? StrictMath.acos(x) : Math.acos(x);
            case 5 -> strict ? StrictMath.atan(x) : Math.atan(x);
            case 6 -> strict ? StrictMath.sinh(x) : Math.sinh(x);
            case 7 -> strict ? StrictMath.cosh(x) : Math.cosh(x);
            case 8 -> strict ? StrictMath.tanh(x) : Math.tanh(x);
            case 9 -> strict ? StrictMath.exp(x) : Math.exp(x);
            case 10 -> strict ? StrictMath.expm1(x) : Math.expm1(x);
            case 11 -> strict ? StrictMath.log(x) : Math.log(x);
            case 12 -> strict ? StrictMath.log10(x) : Math.log10(x);
            case 13 -> strict ? StrictMath.log1p(x) : Math.log1p(x);
            case 14 -> strict ? StrictMath.cbrt(x) : Math.cbrt(x);
            case 15 -> strict ? StrictMath.atan2(x, y) : Math.atan2(x, y);
            case 16 -> strict ? StrictMath.pow(x, y) : Math.pow(x, y);
            case 17 -> strict ? StrictMath.hypot(x, y) : Math.hypot(x, y);
            case 18 -> strict ? StrictMath.IEEEremainder(x, y) : Math.IEEEremainder(x, y);
            default -> throw new InternalError();
        };
    }
}
