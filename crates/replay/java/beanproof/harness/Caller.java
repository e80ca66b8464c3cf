package beanproof.harness;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes a call as {@code call.rs} writes it, while reading it. Reflection would load the types of all of a class's
 * methods, of which some may be missing, so members are used through handles.
 */
final class Caller {
    // As in member.rs.
    private static final int CONSTRUCTOR = 0;
    private static final int GET_STATIC = 1;
    private static final int STATIC = 2;
    private static final int INSTANCE = 3;
    private static final int PUT_FIELD = 4;

    /** The thread that has called the target. */
    static Thread callingThread;

    /** The target's, the receiver first. */
    final List<Object> arguments = new ArrayList<>();

    private final Message message;
    private final ClassLoader loader;
    private final MethodHandle target;

    /** Does all that comes before the call. */
    Caller(Message message, ClassLoader loader) throws Throwable {
        this.message = message;
        this.loader = loader;
        Class.forName(message.takeString().replace('/', '.'), true, loader);
        for (long steps = message.take(4); steps > 0; steps--) {
            step(new ArrayList<>());
        }
        target = member();
        addValues(arguments);
    }

    Object callTarget() throws Throwable {
        callingThread = Thread.currentThread();
        return target.invokeWithArguments(arguments);
    }

    private Object step(List<Object> operands) throws Throwable {
        MethodHandle member = member();
        addValues(operands);
        return member.invokeWithArguments(operands);
    }

    private void addValues(List<Object> values) throws Throwable {
        for (long count = message.take(4); count > 0; count--) {
            values.add(value());
        }
    }

    private MethodHandle member() throws ReflectiveOperationException {
        int kind = (int) message.take(1);
        Class<?> owner = takeClass();
        String name = message.takeString();
        String descriptor = message.takeString();
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        if (!owner.getModule().isNamed()) {
            lookup = MethodHandles.privateLookupIn(owner, lookup);
        }
        MethodHandle member = switch (kind) {
            case CONSTRUCTOR -> lookup.findConstructor(owner, methodType(descriptor));
            case GET_STATIC -> lookup.findStaticGetter(owner, name, type(descriptor));
            case STATIC -> lookup.findStatic(owner, name, methodType(descriptor));
            case INSTANCE -> lookup.findVirtual(owner, name, methodType(descriptor));
            case PUT_FIELD -> lookup.findSetter(owner, name, type(descriptor));
            default -> lookup.findStaticSetter(owner, name, type(descriptor));
        };
        return member.asFixedArity();
    }

    private MethodType methodType(String descriptor) {
        return MethodType.fromMethodDescriptorString(descriptor, loader);
    }

    private Class<?> type(String descriptor) {
        return methodType("()" + descriptor).returnType();
    }

    private Class<?> takeClass() {
        return type("L" + message.takeString() + ";");
    }

    private Object value() throws Throwable {
        return switch ((char) message.take(1)) {
            case 'Z' -> message.take(8) != 0;
            case 'B' -> (byte) message.take(8);
            case 'C' -> (char) message.take(8);
            case 'S' -> (short) message.take(8);
            case 'I' -> (int) message.take(8);
            case 'J' -> message.take(8);
            case 'F' -> Float.intBitsToFloat((int) message.take(8));
            case 'D' -> Double.longBitsToDouble(message.take(8));
            case 'L' -> message.takeString().intern();
            case 'c' -> type(message.takeString());
            case 'e' -> arguments.get((int) message.take(4));
            case 'a' -> array();
            case 'i' -> step(new ArrayList<>());
            case 'p' -> prepared();
            case 'l' -> Proxy.newProxyInstance(loader, new Class<?>[] {takeClass()}, new Lambda(value()));
            case 'f' -> fake();
            default -> null;
        };
    }

    private Object array() throws Throwable {
        Object array = Array.newInstance(type(message.takeString()), (int) message.take(4));
        for (int i = 0; i < Array.getLength(array); i++) {
            Array.set(array, i, value());
        }
        return array;
    }

    private Object prepared() throws Throwable {
        Object object = value();
        for (long steps = message.take(4); steps > 0; steps--) {
            List<Object> operands = new ArrayList<>();
            operands.add(object);
            step(operands);
        }
        return object;
    }

    private Object fake() throws Throwable {
        Class<?> type = takeClass();
        Object[] answers = new Object[2 * (int) message.take(4)];
        for (int i = 0; i < answers.length; i += 2) {
            answers[i] = message.takeString();
            answers[i + 1] = value();
        }
        return Fakes.fake(type, answers);
    }

    private record Lambda(Object result) implements InvocationHandler {
        @Override
        public Object invoke(Object self, Method method, Object[] arguments) throws Throwable {
            if (method.getDeclaringClass() != Object.class) {
                return method.isDefault() ? InvocationHandler.invokeDefault(self, method, arguments) : result;
            }
            return switch (method.getName()) {
                case "equals" -> self == arguments[0];
                case "hashCode" -> System.identityHashCode(self);
                default -> self.getClass().getName() + "@" + Integer.toHexString(System.identityHashCode(self));
            };
        }
    }
}
