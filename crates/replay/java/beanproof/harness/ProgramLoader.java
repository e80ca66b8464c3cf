package beanproof.harness;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.net.URL;
import java.util.Enumeration;

/**
 * Stands in for the application class loader. It gets each class file from beanproof when it is first needed, so the
 * JVM runs the very classes that were analysed and only those are rewritten. Resources come from the class path.
 */
final class ProgramLoader extends ClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final Channel channel;

    ProgramLoader(Channel channel) {
        super("app", getPlatformClassLoader());
        this.channel = channel;
    }

    /** A package of the JDK is looked for only there, and any other only in the program. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            return isInJdkPackage(name) ? getParent().loadClass(name) : findClass(name);
        }
    }

    private static boolean isInJdkPackage(String name) {
        int dot = name.lastIndexOf('.');
        if (dot < 0) {
            return false;
        }
        String packageName = name.substring(0, dot);
        if (Object.class.getModule().getPackages().contains(packageName)) {
            return true;
        }
        for (Module module : ModuleLayer.boot().modules()) {
            if (module.getPackages().contains(packageName)) {
                return true;
            }
        }
        return false;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        Message answer = channel.ask(new Message(Message.NEED_CLASS).putString(name));
        switch ((char) answer.take(1)) {
            case Message.CLASS_MISSING:
                throw new ClassNotFoundException(name);
            case Message.CLASS_OF_HARNESS:
                return getSystemClassLoader().loadClass(name);
            case Message.CLASS_UNREADABLE:
                throw new ClassFormatError(answer.takeString());
            default:
                byte[] classFile = answer.takeRest();
                return defineClass(name, classFile, 0, classFile.length);
        }
    }

    @Override
    protected URL findResource(String name) {
        return getSystemResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return getSystemResources(name);
    }

    /** Loads and verifies a class, and does not initialize it. */
    void link(String name) throws Throwable {
        Class<?> type = Class.forName(name, false, this);
        try {
            // HotSpot links a class before it lists any of its members.
            type.getConstructors();
        } catch (LinkageError failure) {
            // That also loads the constructors' parameter types, which linking does not need. Looking up a field
            // links and does no more, but the first look-up is slow.
            try {
                MethodHandles.privateLookupIn(type, MethodHandles.lookup()).findStaticGetter(type, "<none>", int.class);
            } catch (NoSuchFieldException linked) {
                return;
            } catch (IllegalAccessException notLinked) {
                throw failure;
            }
        }
    }
}
