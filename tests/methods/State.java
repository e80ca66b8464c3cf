import java.util.*;

public class State {
    private static final int[] TABLE = {1, 2, 3};
    private static final int[] LEAKED = {1, 2, 3};
    private static final int[] WRITTEN = {1, 2, 3};
    public static final int[] OPEN = {1, 2, 3};
    private static final int[][] NESTED = {{1}};
    private static final List<Integer> FIXED = List.of(1, 2);
    private static final List<Integer> GROWING = new ArrayList<>(List.of(1));
    private static final StringBuilder LOG = new StringBuilder("x");
    private static final int[] VIEWED = {1};
    private static int divisor = 1;
    private static int rare = 1;

    static class Other {
        static int divisor = 1;
        static final int FROZEN = State.divisor;
    }

    // safe
    public static int table(int at) { return 6 / TABLE[at & 1]; }

    // not safe
    public static int leakedTable() { return 6 / LEAKED[0]; }

    static int[] leak() { return LEAKED; }

    // not safe
    public static int writtenTable() { return 6 / WRITTEN[0]; }

    static void write() { WRITTEN[0]--; }

    // not safe
    public static int openTable() { return 6 / OPEN[0]; }

    // not safe
    public static int nestedTable() { return 6 / NESTED[0][0]; }

    static void writeNested() { NESTED[0][0] = 0; }

    // safe
    public static int fixedList() { return FIXED.get(1); }

    // not safe
    public static int growingList() { return GROWING.get(0); }

    // not safe
    public static char log() { return LOG.charAt(0); }

    // not safe
    public static int viewed() { return 6 / VIEWED[0]; }

    static void clear() { Arrays.fill(VIEWED, 0); }

    // violation ArithmeticException
    public static int staticField() { return 6 / divisor; }

    // safe
    public static void setDivisor(int value) { divisor = value; }

    // unknown mutable_state
    public static int neverSet() { return 6 / rare; }

    // not safe
    public static int staticOfOtherClass() { return 6 / Other.divisor; }

    // not safe
    public static int frozenByInitializer() { return 6 / Other.FROZEN; }

    // violation ArithmeticException
    public static int sameArrays(int[] a, int[] b) {
        if (a.length == 0 || b.length == 0) return 0;
        a[0] = 1;
        b[0] = 0;
        return 1 / a[0];
    }

    // not safe
    public static int argumentIsStatic(int[] a) {
        if (a.length == 0) return 0;
        OPEN[0] = 1;
        a[0] = 0;
        return 1 / OPEN[0];
    }

    public static class Account {
        private final int rate;
        private final int[] history = {1};
        private int balance = 1;
        private Account partner;

        public Account(int rate) {
            if (rate <= 0) throw new IllegalArgumentException();
            this.rate = rate;
        }

        // safe
        public int byFinalField() { return 100 / rate; }

        // violation ArithmeticException
        public int byMutableField() { return 100 / balance; }

        // safe
        public int byTestedField() { return balance == 0 ? 0 : 100 / balance; }

        // safe
        public void deposit(int amount) { balance += amount; }

        // safe
        public int[] history() { return history; }

        // not safe
        public int byCell() { return 100 / history[0]; }

        // not safe
        public int argumentIsPart(int[] a) {
            if (a.length == 0) return 0;
            history[0] = 1;
            a[0] = 0;
            return 1 / history[0];
        }

        // violation ArithmeticException
        public int sameObjects(Account other) {
            balance = 1;
            other.balance = 0;
            return 1 / balance;
        }

        // not safe
        public int partnerIsSelf() {
            if (partner == null) return 0;
            balance = 1;
            partner.balance = 0;
            return 1 / balance;
        }

        // violation NullPointerException
        public int unsetField() { return partner.balance; }
    }

    public static class Hidden {
        private final int size;

        public Hidden() { size = 1; }

        Hidden(int size) { this.size = size; }

        // not safe
        public int byOtherConstructor() { return 1 / size; }
    }

    public static class Base {
        int weight() { return 1; }

        // violation ArithmeticException
        public int byOverride() { return 1 / weight(); }
    }

    public static class Light extends Base {
        @Override
        int weight() { return 0; }
    }

    public static final class Escaping {
        static Escaping last;
        private final int size;

        public Escaping(int size) {
            last = this;
            if (size == 0) throw new IllegalArgumentException();
            this.size = size;
        }

        // not safe
        public int ofFailedConstruction() { return 1 / size; }
    }

    public static class Shelf {
        public class Slot {
            public Slot(int number) {}

            // violation ArithmeticException
            public int ofInnerClass(int a) { return 1 / (a - 2); }
        }

        static class Cursor implements Runnable {
            private final int size;

            private Cursor(int size) { this.size = size; }

            // violation AssertionError
            @Override
            public void run() { assert size != 8; }
        }

        // safe
        public Runnable cursor(int size) { return new Cursor(size); }
    }

    public static final class Counter {
        private static int made;
        private final int number = ++made;

        // not safe
        public int byEarlierConstructions() { return 1 / (number - 1000); }
    }
}
