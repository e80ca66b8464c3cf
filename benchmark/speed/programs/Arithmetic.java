/** Concrete work on numbers and arrays: a sieve, a matrix product and a random number generator. */
public class Arithmetic {
    public static void main(String[] args) {
        long sum = 0;
        for (int round = 0; round < Size.N; round++) {
            sum += primesBelow(20_000 + round) + (long) trace(24 + round % 3) + scramble(round);
        }
        assert sum != 0;
    }

    static int primesBelow(int limit) {
        boolean[] composite = new boolean[limit];
        int count = 0;
        for (int n = 2; n < limit; n++) {
            if (!composite[n]) {
                count++;
                for (int multiple = 2 * n; multiple < limit; multiple += n) {
                    composite[multiple] = true;
                }
            }
        }
        return count;
    }

    static double trace(int size) {
        double[][] matrix = new double[size][size];
        for (int cell = 0; cell < size * size; cell++) {
            matrix[cell / size][cell % size] = 1.0 / (cell + 1);
        }
        double trace = 0;
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size; column++) {
                double product = 0;
                for (int k = 0; k < size; k++) {
                    product += matrix[row][k] * matrix[k][column];
                }
                trace += row == column ? product : 0;
            }
        }
        return trace;
    }

    static long scramble(long seed) {
        long state = seed + 1;
        for (int step = 0; step < 20_000; step++) {
            state ^= state << 13;
            state ^= state >>> 7;
            state = state * 31 + step % 7;
        }
        return state;
    }
}
