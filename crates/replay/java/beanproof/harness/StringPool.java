package beanproof.harness;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.StringConcatFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Probes the JVM's string pool. A probe pools what it does not find, so each content can be asked about only once. */
final class StringPool {
    /** The pool holds its strings weakly. */
    private static final List<Object> KEPT = new ArrayList<>();

    private StringPool() {}

    /** Does once each thing by which a program's run makes the JVM pool strings. */
    static void warm(String mainClass, ClassLoader loader) throws Throwable {
        KEPT.add(mainClass.intern());
        Supplier<Object> lambda = () -> new Throwable().getStackTrace();
        KEPT.add(lambda.get());
        // The harness is compiled without `invokedynamic` concatenation, so this calls its bootstrap method directly.
        MethodType type = MethodType.methodType(String.class, int.class, Object.class, double.class);
        KEPT.add(StringConcatFactory.makeConcatWithConstants(MethodHandles.lookup(), "concat", type, "\1 \1 \1")
                .dynamicInvoker()
                .invoke(1, lambda, 0.5));
        System.out.println(lambda);
        new Throwable().printStackTrace();
        try {
            Class<?> main = Class.forName(mainClass, false, loader);
            KEPT.add(main.getName());
            KEPT.add(main.getPackageName());
            // A stack trace through the main class would pool its source file's name.
            KEPT.add((mainClass.substring(mainClass.lastIndexOf('.') + 1) + ".java").intern());
            KEPT.add(main.getSimpleName());
            KEPT.add(main.getDeclaredMethods());
            KEPT.add(main.getDeclaredFields());
        } catch (ClassNotFoundException | LinkageError refused) {
            // The same reflection would fail in the program, having pooled no more.
        }
    }

    static boolean contains(String fresh) {
        return fresh.intern() != fresh;
    }
}
