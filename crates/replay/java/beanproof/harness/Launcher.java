package beanproof.harness;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Finds and calls the main method by the rules of this JDK's {@code java} command. */
final class Launcher {
    private final Class<?> mainClass;
    private final Method main;
    /** Null if the main method is static. */
    private final Constructor<?> constructor;

    /** Loads and links the main class, and does not initialize it. */
    Launcher(String name, ClassLoader loader, boolean flexibleMain) throws ReflectiveOperationException {
        mainClass = Class.forName(name, false, loader);
        main = flexibleMain ? flexibleMain() : classicMain();
        constructor = Modifier.isStatic(main.getModifiers()) ? null : constructor();
    }

    void run() throws Throwable {
        // Also when the main method is inherited.
        Class.forName(mainClass.getName(), true, mainClass.getClassLoader());
        try {
            main.setAccessible(true);
            Object receiver = constructor == null ? null : constructor.newInstance();
            main.invoke(receiver, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    private Method classicMain() throws NoSuchMethodException {
        Method method = publicMain();
        if (method == null) {
            throw refusal("Main method not found");
        } else if (!Modifier.isStatic(method.getModifiers())) {
            throw refusal("Main method is not static");
        } else if (method.getReturnType() != void.class) {
            throw refusal("Main method must return a value of type void");
        }
        return method;
    }

    /** JLS 25, section 12.1.4. */
    private Method flexibleMain() throws NoSuchMethodException {
        Method method = publicMain();
        if (method == null) {
            method = anyMain(mainClass, true, String[].class);
        }
        if (!isCandidate(method)) {
            method = anyMain(mainClass, true);
        }
        if (!isCandidate(method)) {
            throw refusal("Main method not found");
        }
        return method;
    }

    private static boolean isCandidate(Method method) {
        return method != null && method.getReturnType() == void.class && !Modifier.isPrivate(method.getModifiers());
    }

    private Method publicMain() {
        try {
            return mainClass.getMethod("main", String[].class);
        } catch (NoSuchMethodException none) {
            return null;
        }
    }

    private static Method anyMain(Class<?> type, boolean mayBeStatic, Class<?>... parameters) {
        try {
            Method declared = type.getDeclaredMethod("main", parameters);
            if (mayBeStatic || !Modifier.isStatic(declared.getModifiers())) {
                return declared;
            }
        } catch (NoSuchMethodException none) {
            // It may be inherited.
        }
        Method inherited = type.getSuperclass() == null ? null : anyMain(type.getSuperclass(), true, parameters);
        for (Class<?> implemented : type.getInterfaces()) {
            Method fromInterface = anyMain(implemented, false, parameters);
            inherited = inherited == null ? fromInterface : inherited;
        }
        return inherited;
    }

    private Constructor<?> constructor() throws NoSuchMethodException {
        if (Modifier.isAbstract(mainClass.getModifiers())) {
            throw refusal("An instance main method needs a class that is not abstract, but is");
        }
        for (Constructor<?> candidate : mainClass.getDeclaredConstructors()) {
            if (candidate.getParameterCount() == 0 && !Modifier.isPrivate(candidate.getModifiers())) {
                candidate.setAccessible(true);
                return candidate;
            }
        }
        throw refusal("No non-private zero argument constructor found");
    }

    private NoSuchMethodException refusal(String problem) {
        return new NoSuchMethodException(problem + " in class " + mainClass.getName());
    }
}
