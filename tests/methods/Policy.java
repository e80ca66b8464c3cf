import java.lang.annotation.*;
import java.util.*;

public class Policy {
    @Retention(RetentionPolicy.CLASS)
    @interface Nullable {}

    private static void require(boolean holds) {
        if (!holds) throw new IllegalArgumentException();
    }

    // safe
    public static int ownThrow(int a) {
        if (a == 0) throw new ArithmeticException("zero");
        return 5 / a;
    }

    // safe
    public static int helper(int a) {
        require(a > 0);
        return 5 / a;
    }

    // violation ArithmeticException
    public static int helperTwin(int a) {
        require(a >= 0);
        return 5 / a;
    }

    // safe
    public static int helperOfJdk(int[] values, int at) { return values[Objects.checkIndex(at, values.length)]; }

    // safe
    public static int declared(int a) throws ArithmeticException { return 5 / a; }

    // violation ArithmeticException
    public static int declaredTwin(int a) throws RuntimeException, IndexOutOfBoundsException { return 5 / a; }

    // violation ArithmeticException
    public static int rethrown(int a) {
        try {
            return 5 / a;
        } finally {
            a++;
        }
    }

    // safe
    public static void checked(int a) throws java.io.IOException {
        if (a == 1) throw new java.io.IOException();
    }

    // violation AssertionError
    public static void thrownAssertion(int a) {
        if (a == 9) throw new AssertionError();
    }

    // violation AssertionError
    public static void caughtAssertion(int a) {
        try {
            assert a != 9;
        } catch (AssertionError ignored) {
            throw ignored;
        }
    }

    // safe
    public static int callersNull(String s) { return s.length(); }

    // violation NullPointerException
    public static int allowedNull(@Nullable String s) { return s.length(); }

    // safe
    public static int allowedNullTested(@Nullable String s) { return s == null ? 0 : s.length(); }

    // violation NullPointerException
    public static int ownNull(String s, int a) { return (a == 3 ? null : s).length(); }

    // violation NullPointerException
    public static int ownNullInLoop(String s, int turns) {
        for (int i = 0; i < turns; i++) if (i == 50) s = null;
        return s.length();
    }

    // violation NullPointerException
    public static boolean ownNullInJdk(String s, int a) { return "x".startsWith(a == 3 ? null : s); }

    // violation ArithmeticException
    public static int afterNull(String s) { return s == null ? 1 / 0 : 0; }

    // violation NumberFormatException
    public static int parsed(String s) { return Integer.parseInt(s); }
}
