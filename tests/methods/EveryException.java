// options: --property no-runtime-exception
public class EveryException {
    // violation IllegalStateException
    public static void ownThrow(int a) {
        if (a == 4) throw new IllegalStateException();
    }

    // violation NullPointerException
    public static int callersNull(String s) { return s.length(); }

    // safe
    public static int tested(String s) { return s == null ? 0 : s.length(); }
}
