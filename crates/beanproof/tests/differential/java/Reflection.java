import java.io.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

/** {@code Class}, {@code java.lang.reflect}, and stack traces. */
final class Reflection extends Topic {
  sealed interface Shape extends Serializable {
    int x();

    default <T extends Number> T scale(T factor, int... more) throws IOException {
      return factor;
    }
  }

  record Point(int x, int y) implements Shape {}

  enum Color { RED, GREEN {} }

  public static class Sample extends ArrayList<String> {
    private static final long serialVersionUID = 1;
    public static long total;
    protected volatile int count;
    private final transient List<? extends Number> items = new ArrayList<>();

    Sample() {}

    public Sample(int count) {
      this.count = count;
    }

    public long add(int x, long y) {
      return x + y;
    }

    private static void secret() {}
  }

  static final class Broken {
    static final int QUOTIENT = 1 / Integer.parseInt("0");
  }

  static final class AlsoBroken {
    static final int QUOTIENT = 1 / Integer.parseInt("0");

    static void run() {}
  }

  /** The frames further out differ between the run that records and the run that checks. */
  private static StackTraceElement[] innermostFrames() {
    Supplier<Throwable> maker = () -> new IllegalStateException() {};
    return Arrays.copyOf(maker.get().getStackTrace(), 3);
  }

  private static Object[] each(Function<Class<?>, Object> question) {
    class Local {}
    Class<?>[] types = {
      int.class, void.class, int[][].class, Object.class, String.class, Map.Entry.class, Object[][].class, Shape.class,
      Point.class, Color.class, Color.GREEN.getClass(), Sample.class, Sample[].class, Local.class, Reflection.class
    };
    return Arrays.stream(types).map(question).toArray();
  }

  private static Method add() throws NoSuchMethodException {
    return Sample.class.getMethod("add", int.class, long.class);
  }

  private static Field field(String name) throws NoSuchFieldException {
    return Sample.class.getDeclaredField(name);
  }

  @Override
  void run() {
    assert agrees(() -> each(type -> all(type.getName(), type.getSimpleName(), type.getCanonicalName(),
        type.getTypeName(), type.getPackageName())));
    assert agrees(() -> each(type -> all(type.getModifiers(), type.toGenericString(), type.getSuperclass(),
        type.getInterfaces(), type.getComponentType())));
    assert agrees(() -> each(type -> all(type.isInterface(), type.isArray(), type.isPrimitive(), type.isEnum(),
        type.isRecord(), type.isSealed(), type.isHidden())));
    assert agrees(() -> each(type -> all(type.getDeclaringClass(), type.getEnclosingClass(), type.getEnclosingMethod(),
        type.isAnonymousClass(), type.getNestHost())));
    assert agrees(() -> each(type -> all(type.isAssignableFrom(Sample.class), Object.class.isAssignableFrom(type),
        type.isInstance(new Sample[0][0]))));
    assert agrees(() -> each(type -> all(type.getClassLoader() == null, type.getModule().getName(),
        type.getEnumConstants(), type.getGenericSuperclass())));
    assert agrees(() -> all(Reflection.class.getDeclaredClasses(), Shape.class.getPermittedSubclasses(),
        Point.class.getNestMembers()));
    assert agrees(() -> all(Sample.class.getClassLoader() == ClassLoader.getSystemClassLoader(),
        Sample.class.getClassLoader().getParent().getName()));
    assert agrees(() -> all(String.class.getModule().isExported("java.util"),
        String.class.getModule().isExported("sun.nio.cs"), String.class.getModule().isOpen("java.util")));
    assert agrees(() -> {
      Class<?> type = ((Runnable) () -> {}).getClass();
      return all(type.isHidden(), type.isSynthetic(), type.getModifiers(), type.getNestHost(),
          type.getName().startsWith("Reflection$$Lambda"));
    });
    assert agrees(() -> all(Class.forName("java.util.Map$Entry"), Class.forName("[[LReflection;"),
        Class.forName("[I")));
    assert agrees(() -> all(worded(() -> Class.forName("no.Such")), worded(() -> Class.forName("int")),
        worded(() -> Class.forName("beanproof.Vm"))));
    assert agrees(() -> all(outcome(() -> Class.forName("java/lang/String")),
        outcome(() -> Class.forName("Topic", false, null))));
    assert agrees(() -> Class.forName("Reflection$Broken", false, Reflection.class.getClassLoader()));
    assert agrees(() -> Class.forName("Reflection$Broken"));
    assert agrees(() -> worded(() -> String.class.cast(1)));

    assert agrees(() -> all(Sample.class.getDeclaredFields(), Sample.class.getFields(),
        Sample.class.getDeclaredField("items").getGenericType()));
    assert agrees(() -> Arrays.stream(Sample.class.getDeclaredConstructors()).map(Constructor::toGenericString)
        .sorted().toList());
    assert agrees(() -> Arrays.stream(Shape.class.getMethods()).map(Method::toGenericString).sorted().toList());
    assert agrees(() -> worded(() -> Sample.class.getMethod("secret")));
    assert agrees(() -> Arrays.stream(Point.class.getRecordComponents()).map(part -> part + " " + part.getAccessor())
        .toList());
    assert agrees(() -> all(Sample.class.getAnnotations(),
        Sample.class.getDeclaredMethod("secret").isAnnotationPresent(Deprecated.class)));
    assert agrees(() -> add().invoke(new Sample(), (short) i(), c()));
    assert agrees(() -> add().invoke(new Sample() { @Override public long add(int x, long y) { return x - y; } }, i(),
        l()));
    assert agrees(() -> add().invoke(null, 1, 2));
    assert agrees(() -> add().invoke("receiver", 1, 2));
    assert agrees(() -> add().invoke(new Sample(), 1));
    assert agrees(() -> add().invoke(new Sample(), 1L, 2));
    assert agrees(() -> add().invoke(new Sample(), null, 2));
    assert agrees(() -> Sample.class.getDeclaredMethod("secret").invoke(null));
    assert agrees(() -> all(String.class.getMethod("concat", String.class).invoke(s(), s()),
        Math.class.getMethod("abs", double.class).invoke(null, f())));
    assert agrees(() -> ((Exception) outcome(() -> String.class.getMethod("charAt", int.class).invoke("", 1)))
        .getCause());
    assert agrees(() -> Class.class.getMethod("forName", String.class).invoke(null, "Reflection"));
    assert agrees(() -> AlsoBroken.class.getDeclaredMethod("run").invoke(null));
    assert agrees(() -> Sample.class.getConstructor(int.class).newInstance((byte) i()).count);
    assert agrees(() -> ArrayList.class.getConstructor().newInstance());
    assert agrees(() -> Number.class.getConstructor().newInstance());
    assert agrees(() -> Color.class.getDeclaredConstructors()[0].newInstance("BLUE", 2));
    assert agrees(() -> worded(() -> Inputs.class.getDeclaredMethod("bits").invoke(null)));
    assert agrees(() -> worded(() -> String.class.getDeclaredField("value").get("a")));
    assert agrees(() -> { String.class.getDeclaredField("value").setAccessible(true); return null; });
    assert agrees(() -> all(Integer.class.getDeclaredField("value").trySetAccessible(),
        Integer.class.getField("MAX_VALUE").get(null)));

    assert agrees(() -> {
      Sample sample = new Sample();
      field("count").set(sample, c());
      return all(field("count").get(sample), field("count").getDouble(sample));
    });
    assert agrees(() -> {
      field("total").setInt(null, i());
      return all(Sample.total, field("total").getFloat("ignored"));
    });
    assert agrees(() -> field("total").getInt(null));
    assert agrees(() -> { new Sample(); return field("count").get(null); });
    assert agrees(() -> { new Sample(); return field("count").get("receiver"); });
    assert agrees(() -> field("items").getInt(new Sample()));
    assert agrees(() -> { field("count").set(new Sample(), null); return null; });
    assert agrees(() -> { field("count").set(new Sample(), "text"); return null; });
    assert agrees(() -> { field("items").set(new Sample(), null); return null; });
    assert agrees(() -> {
      Sample sample = new Sample();
      Field items = field("items");
      items.setAccessible(true);
      items.set(sample, List.of());
      return sample.items;
    });
    assert agrees(() -> {
      Field x = Point.class.getDeclaredField("x");
      x.setAccessible(true);
      x.setInt(new Point(1, 2), 3);
      return null;
    });

    assert agrees(() -> all(Array.newInstance(String.class, 2), Array.newInstance(int[].class, 1, 2),
        worded(() -> Array.newInstance(int.class, -1))));
    assert agrees(() -> all(outcome(() -> Array.newInstance(void.class, 1)),
        outcome(() -> Array.newInstance(int.class, new int[0]))));
    assert agrees(() -> all(worded(() -> Array.getLength("a")), worded(() -> Array.getLength(null)),
        outcome(() -> Array.get("a", 0))));
    assert agrees(() -> {
      long[] cells = new long[2];
      Array.set(cells, 0, c());
      Array.setByte(cells, 1, (byte) i());
      return all(cells, Array.getFloat(cells, 1));
    });
    assert agrees(() -> Array.get(new int[1], 1));
    assert agrees(() -> Array.getShort(new char[1], 0));
    assert agrees(() -> Array.getInt(new Integer[] {1}, 0));
    assert agrees(() -> { Array.set(new int[1], 0, null); return null; });
    assert agrees(() -> { Array.set(new String[1], 0, 1); return null; });
    assert agrees(() -> { Array.setInt(new Object[1], 0, 1); return null; });

    assert agrees(() -> all(new NullPointerException().getMessage(),
        worded(() -> ((Function<String, ?>) String::length).apply(null))));
    assert agrees(() -> { new IOException("dropped", new Error()).printStackTrace(); return null; });
    assert agrees(() -> {
      StackTraceElement[] frames = innermostFrames();
      return all(frames, frames[0].getClassLoaderName(), frames[0].getModuleName());
    });
  }
}
