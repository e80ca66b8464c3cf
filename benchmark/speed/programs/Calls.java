import java.util.function.IntBinaryOperator;

/** Concrete calls: recursive, virtual, through an interface, and of a lambda. */
public class Calls {
    interface Expression {
        int value(int x);
    }

    record Constant(int constant) implements Expression {
        public int value(int x) {
            return constant;
        }
    }

    record Variable() implements Expression {
        public int value(int x) {
            return x;
        }
    }

    record Operation(IntBinaryOperator operator, Expression left, Expression right) implements Expression {
        public int value(int x) {
            return operator.applyAsInt(left.value(x), right.value(x));
        }
    }

    static Expression tree(int depth, int number) {
        if (depth == 0) {
            return number % 3 == 0 ? new Variable() : new Constant(number);
        }
        IntBinaryOperator operator = number % 2 == 0 ? Integer::sum : (a, b) -> a * b + 1;
        return new Operation(operator, tree(depth - 1, 2 * number), tree(depth - 1, 2 * number + 1));
    }

    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int round = 0; round < Size.N; round++) {
            Expression expression = tree(9, round);
            for (int x = 0; x < 20; x++) {
                sum += expression.value(x);
            }
            sum += fibonacci(21);
        }
        assert sum != 0;
    }
}
