package beanproof.world;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;

/** Gives an input in place of a value that is marked {@code @Symbolic}, or that a stub returns. */
public final class Marked {
  // As in emit.rs.
  private static final int PARAMETER = 1;
  private static final int STUB = 2;

  private static final String SOURCE = "%s";

  private Marked() {}

  /** Whether the marked method is the one being checked, whose arguments are inputs already. */
  private static boolean isChecked() {
    return Choice.script.isInCheckedMethod();
  }

  private static boolean keeps(int mode) {
    return mode == PARAMETER && isChecked();
  }

  /** Runs in place of a stubbed method that returns nothing. */
  public static void skip() {}

  public static boolean replace(boolean old, String what, int mode) {
    return keeps(mode) ? old : Choice.any(SOURCE, what, old);
  }

  public static byte replace(byte old, String what, int mode) {
    return keeps(mode) ? old : Choice.any(SOURCE, what, old);
  }

  public static char replace(char old, String what, int mode) {
    return keeps(mode) ? old : Choice.any(SOURCE, what, old);
  }

  public static short replace(short old, String what, int mode) {
    return keeps(mode) ? old : Choice.any(SOURCE, what, old);
  }

  public static int replace(int old, String what, int mode) {
    return keeps(mode) ? old : Choice.any(SOURCE, what, old);
  }

  public static long replace(long old, String what, int mode) {
    return keeps(mode) ? old : Choice.any(SOURCE, what, old);
  }

  public static float replace(float old, String what, int mode) {
    return keeps(mode) ? old : Choice.any(SOURCE, what, old);
  }

  public static double replace(double old, String what, int mode) {
    return keeps(mode) ? old : Choice.any(SOURCE, what, old);
  }

  public static Object replace(Object old, String what, int mode, String descriptor) {
    if (keeps(mode)) {
      return old;
    }
    if (mode == STUB && Choice.flag("whether %s is null", what)) {
      return null;
    }
    return any(old, what, descriptor);
  }

  /** An array or list keeps its size, if there is one. */
  private static Object any(Object old, String what, String descriptor) {
    switch (descriptor) {
      case "Z", "Ljava/lang/Boolean;":
        return Choice.any(SOURCE, what, false);
      case "B", "Ljava/lang/Byte;":
        return Choice.any(SOURCE, what, (byte) 0);
      case "C", "Ljava/lang/Character;":
        return Choice.any(SOURCE, what, (char) 0);
      case "S", "Ljava/lang/Short;":
        return Choice.any(SOURCE, what, (short) 0);
      case "I", "Ljava/lang/Integer;":
        return Choice.any(SOURCE, what, 0);
      case "J", "Ljava/lang/Long;":
        return Choice.any(SOURCE, what, 0L);
      case "F", "Ljava/lang/Float;":
        return Choice.any(SOURCE, what, 0.0f);
      case "D", "Ljava/lang/Double;":
        return Choice.any(SOURCE, what, 0.0);
      case "Ljava/lang/String;":
        return Choice.any(SOURCE, what, "");
      case "Ljava/util/List;", "Ljava/util/ArrayList;", "Ljava/util/LinkedList;":
        if (old != null) {
          return anyList((List<?>) old, what, descriptor.endsWith("LinkedList;"));
        }
        break;
      default:
        if (old != null && descriptor.startsWith("[")) {
          return anyArray(old, what, descriptor.substring(1));
        }
    }
    Choice.leaveOpen(what + ", whose type beanproof cannot make an input of");
    return old;
  }

  private static Object anyList(List<?> old, String what, boolean isLinked) {
    List<Object> list = isLinked ? new LinkedList<>() : new ArrayList<>();
    for (Object element : old) {
      String type = element == null ? "" : "L" + element.getClass().getName().replace('.', '/') + ";";
      list.add(any(element, what, type));
    }
    return list;
  }

  private static Object anyArray(Object old, String what, String component) {
    int length = Array.getLength(old);
    Object array = Array.newInstance(old.getClass().getComponentType(), length);
    for (int i = 0; i < length; i++) {
      Array.set(array, i, any(Array.get(old, i), what, component));
    }
    return array;
  }
}
