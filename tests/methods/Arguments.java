import java.util.*;
import java.util.function.*;

public class Arguments {
    public enum Suit { CLUBS, HEARTS, SPADES }

    // safe
    public record Range(int low, int high) {
        public Range {
            if (low > high) throw new IllegalArgumentException();
        }
    }

    public interface Secret {
        int first();

        int second();
    }

    // safe
    public static long primitives(boolean z, byte b, short s, char c, int i, float f, double d) {
        return z ? b + s + c : (long) (i / (f + d));
    }

    // violation ArithmeticException
    public static long division(long a, short b) { return a / (b - 12345); }

    // safe
    public static int box(Integer a) { return a > 0 ? 7 / a : 0; }

    // violation ArithmeticException
    public static int boxTwin(Integer a) { return a >= 0 ? 7 / a : 0; }

    // violation AssertionError
    public static void boxIdentity(Integer a, Integer b) { assert a == b || !a.equals(b); }

    // not safe
    public static void stringIdentity(String a, String b) { assert a == b || a == null || !a.equals(b); }

    // violation AssertionError
    public static void literal(String a) { assert a != "x"; }

    // safe
    public static char text(String s) { return s.isEmpty() ? ' ' : s.charAt(s.length() - 1); }

    // violation StringIndexOutOfBoundsException
    public static String textTwin(String s) { return s.startsWith("key=") ? s.substring(5) : s; }

    // violation AssertionError
    public static void oddText(String s) { assert !s.equals("\"\\\n\0\ud800" + "\\" + "u000a*/"); }

    // safe
    public static String withoutBlanks(String s) {
        char[] kept = new char[s.length()];
        int count = 0;
        for (int i = 0; i < s.length(); i++) if (!Character.isWhitespace(s.charAt(i))) kept[count++] = s.charAt(i);
        return new String(kept, 0, count);
    }

    // violation ArrayIndexOutOfBoundsException
    public static int withoutBlanksTwin(String s) {
        char[] kept = new char[s.length()];
        int count = 0;
        for (int i = 0; i < s.length(); i++) if (!Character.isWhitespace(s.charAt(i))) kept[++count] = s.charAt(i);
        return count;
    }

    // safe
    public static int constant(Suit suit) { return (new int[3])[suit.ordinal()]; }

    // violation ArrayIndexOutOfBoundsException
    public static int constantTwin(Suit suit) { return (new int[2])[suit.ordinal()]; }

    // safe
    public static int sum(int[] values) {
        int sum = 0;
        for (int value : values) sum += value;
        return sum;
    }

    // violation AssertionError
    public static void longArray(long[] values) { assert values.length != 40 || values[39] != 7; }

    // safe
    public static int[] grown(int[] values) { return new int[values.length + 2]; }

    // not safe
    public static int[] grownTwin(int[] values) { return new int[values.length + 3]; }

    // safe
    public static int invariant(Range range) { return range.low() > range.high() ? 1 / 0 : 0; }

    // violation ArithmeticException
    public static int invariantTwin(Range range) { return range.low() >= range.high() ? 1 / 0 : 0; }

    // violation IndexOutOfBoundsException
    public static String list(List<String> names) { return names.isEmpty() ? "" : names.get(1); }

    // unknown bounded
    public static int boundedList(List<Integer> values) { return values.isEmpty() ? 0 : values.get(0); }

    // not safe
    public static void longList(List<Integer> values) { assert values.size() < 1000; }

    // not safe
    public static void longArrayOfObjects(Object[] values) { assert java.lang.reflect.Array.getLength(values) < 1000; }

    // violation AssertionError
    public static void anyObject(Object value) { assert !"x".equals(value); }

    // violation AssertionError
    public static void set(Set<Integer> values) { assert !values.contains(77); }

    // violation NullPointerException
    public static int map(Map<String, Integer> counts) { return counts.get("total"); }

    // violation NoSuchElementException
    public static String optional(Optional<String> name) { return name.get(); }

    // violation ArrayIndexOutOfBoundsException
    public static int grid(int[][] rows) { return rows.length > 1 && rows[0].length > 0 ? rows[1][0] : 0; }

    // violation ArithmeticException
    public static int lambda(IntUnaryOperator function) { return 1 / (function.applyAsInt(0) - 5); }

    // unknown unbuildable
    public static int unbuildable(Secret secret) { return secret.first(); }
}
