import org.sosy_lab.sv_benchmarks.Verifier;

/** Fails only at the end of a path with N branches, each on an input of its own. */
public class Depth {
    public static void main(String[] args) {
        int steps = 0;
        while (steps < Size.N && Verifier.nondetInt() == steps * 7) {
            steps++;
        }
        assert steps < Size.N;
    }
}
