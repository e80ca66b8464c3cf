import org.sosy_lab.sv_benchmarks.Verifier;

/** Has 2^N simple paths. Each builds a list of another shape, so that no two can be merged. */
public class Paths {
    record Left(Object rest) {}

    record Right(Object rest) {}

    public static void main(String[] args) {
        Object turns = null;
        int lefts = 0;
        for (int step = 0; step < Size.N; step++) {
            if (Verifier.nondetInt() > step) {
                turns = new Left(turns);
                lefts++;
            } else {
                turns = new Right(turns);
            }
        }
        while (turns != null) {
            if (turns instanceof Left left) {
                turns = left.rest();
                lefts--;
            } else {
                turns = ((Right) turns).rest();
            }
        }
        assert lefts == 0;
    }
}
