import org.sosy_lab.sv_benchmarks.Verifier;

/** A safe program in which inputs reach most kinds of instruction. */
public class Main {
    long total;
    double mean;
    Object note;

    static long mix(int small, long wide, float share) {
        return share < 0 ? -wide : wide << small ^ small;
    }

    public static void main(String[] args) {
        int count = Verifier.nondetInt() & 3;
        long[] sums = {Verifier.nondetLong(), 2};
        double[][] grid = new double[2][2];
        Main main = new Main();
        main.total = sums[count & 1] += mix(count, sums[0], 0.5f);
        main.mean = grid[1][count >> 1] = count / 2.0;
        main.note = main.total > 7 ? "many" : new int[count];
        switch (count) {
            case 0 -> count++;
            case 1 -> count += main.note instanceof String text ? text.length() : ((int[]) main.note).length;
            default -> count -= 1;
        }
        try {
            assert count < 9;
            sums[count] = (byte) count;
        } catch (ArrayIndexOutOfBoundsException outside) {
            main.note = outside;
        }
    }
}
