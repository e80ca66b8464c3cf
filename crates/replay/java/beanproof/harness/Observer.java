package beanproof.harness;

import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.regex.Pattern;

/** Makes a call, and writes what a test can assert about it, as {@code call.rs} reads it. */
final class Observer {
    private static final int LONGEST_TEXT = 400;
    /** Counts the elements of inner arrays too. */
    private static final int LARGEST_ARRAY = 100;
    private static final int DEEPEST_ARRAY = 3;
    private static final Pattern IDENTITY = Pattern.compile("@\\p{XDigit}{4}|\\$Lambda|\\$Proxy");
    private static final Map<Class<?>, Character> BOXES = Map.of(
            Boolean.class, 'Z', Byte.class, 'B', Character.class, 'C', Short.class, 'S',
            Integer.class, 'I', Long.class, 'J', Float.class, 'F', Double.class, 'D');

    private Observer() {}

    static void moveAbroad() {
        Locale.setDefault(Locale.GERMANY);
        TimeZone.setDefault(TimeZone.getTimeZone("GMT+13:45"));
    }

    static void observe(Message call, ClassLoader loader, Message answer) {
        Caller caller = null;
        Object result;
        try {
            caller = new Caller(call, loader);
            result = caller.callTarget();
        } catch (Throwable thrown) {
            Class<?> type = thrown.getClass();
            while (!isPublic(type)) {
                type = type.getSuperclass();
            }
            answer.put(caller == null ? 'u' : 't', 1).putString(internalName(type));
            return;
        }
        describe(result, answer.put('r', 1));
        for (Object argument : caller.arguments) {
            describe(argument, answer);
        }
    }

    private static boolean isPublic(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                && type.getModule().isExported(type.getPackageName())
                && (type.getEnclosingClass() == null || isPublic(type.getEnclosingClass()));
    }

    private static String internalName(Class<?> type) {
        return type.getName().replace('.', '/');
    }

    private static void describe(Object object, Message answer) {
        if (size(object, 0) <= LARGEST_ARRAY) {
            putValue(object, answer);
            return;
        }
        try {
            String text = object.toString();
            if (text.length() <= LONGEST_TEXT && !IDENTITY.matcher(text).find()) {
                answer.put('t', 1).putString(text);
                return;
            }
        } catch (Throwable unprintable) {
            // Then it shows nothing of itself.
        }
        answer.put('o', 1);
    }

    /** More than {@link #LARGEST_ARRAY} if source code cannot spell the object. */
    private static int size(Object object, int depth) {
        if (object == null
                || BOXES.containsKey(object.getClass())
                || object instanceof String text && text.length() <= LONGEST_TEXT
                || object instanceof Enum<?> constant && isPublic(constant.getDeclaringClass())) {
            return 1;
        }
        Class<?> element = object.getClass();
        while (element.isArray()) {
            element = element.getComponentType();
        }
        if (!object.getClass().isArray() || depth == DEEPEST_ARRAY || !isPublic(element)) {
            return LARGEST_ARRAY + 1;
        }
        int size = 1;
        for (int i = 0; i < Array.getLength(object) && size <= LARGEST_ARRAY; i++) {
            size += size(Array.get(object, i), depth + 1);
        }
        return size;
    }

    private static void putValue(Object value, Message answer) {
        if (value == null) {
            answer.put('n', 1);
        } else if (value instanceof String text) {
            answer.put('L', 1).putString(text);
        } else if (value instanceof Enum<?> constant) {
            answer.put('e', 1).putString(internalName(constant.getDeclaringClass())).putString(constant.name());
        } else if (value.getClass().isArray()) {
            answer.put('a', 1).putString(value.getClass().getComponentType().descriptorString());
            answer.put(Array.getLength(value), 4);
            for (int i = 0; i < Array.getLength(value); i++) {
                putValue(Array.get(value, i), answer);
            }
        } else {
            answer.put(BOXES.get(value.getClass()), 1).put(bits(value), 8);
        }
    }

    private static long bits(Object box) {
        return switch (BOXES.get(box.getClass())) {
            case 'Z' -> (Boolean) box ? 1 : 0;
            case 'C' -> (Character) box;
            case 'F' -> Float.floatToIntBits((Float) box);
            case 'D' -> Double.doubleToLongBits((Double) box);
            default -> ((Number) box).longValue();
        };
    }
}
