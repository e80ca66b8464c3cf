// options: --stub Marks#remote --stub Marks#send
import java.lang.annotation.*;

public class Marks {
    @Target({ElementType.PARAMETER, ElementType.FIELD, ElementType.METHOD, ElementType.TYPE_USE, ElementType.LOCAL_VARIABLE})
    @Retention(RetentionPolicy.RUNTIME)
    @interface Symbolic {}

    @Symbolic
    private int field = 1;

    @Symbolic
    private static int reading() { return 1; }

    private static int inner(@Symbolic int a) { return 1 / (a - 17); }

    private static String remote() { throw new Error(); }

    private static void send() { throw new Error(); }

    // violation ArithmeticException
    public int onField() { return 1 / (field - 5); }

    // violation ArithmeticException
    public static int onMethod() { return 1 / (reading() - 6); }

    // violation ArithmeticException
    public static int onParameter() { return inner(0); }

    // violation AssertionError
    public static void onLocal() {
        @Symbolic String name = "plain";
        assert !name.equals("admin");
    }

    // safe
    public static int onLocalTested() {
        @Symbolic int a = 1;
        return a == 0 ? 0 : 1 / a;
    }

    // violation StringIndexOutOfBoundsException
    public static char stub() { return remote() == null ? ' ' : String.valueOf(remote()).charAt(0); }

    // safe
    public static void voidStub() { send(); }

    // violation ArithmeticException
    public static int afterVoidStub(int a) {
        send();
        return 1 / a;
    }
}
