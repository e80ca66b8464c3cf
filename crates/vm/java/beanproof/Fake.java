package beanproof;

import beanproof.world.Choice;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;

/**
 * The base of the classes that implement the servlet API's interfaces. Each question gets an input as its answer, and
 * the same one until a method that returns nothing is called. The harness's {@code Fakes} gives those answers again.
 */
class Fake {
  private Answer answers;

  private record Answer(String source, String key, Object value, Answer older) {}

  final void forget() {
    answers = null;
  }

  /** {@code kind} is a letter from {@code fake.rs}. Both sources have {@code key} in place of {@code %s}. */
  final Object answer(String source, String sourceOfNull, String key, char kind) {
    for (Answer known = answers; known != null; known = known.older) {
      if (known.source.equals(source) && known.key.equals(key)) {
        return known.value;
      }
    }
    answers = new Answer(source, key, draw(source, sourceOfNull, key, kind), answers);
    return answers.value;
  }

  private static Object draw(String source, String sourceOfNull, String key, char kind) {
    if ((kind == 'N' || kind == 'A') && !Choice.flag(sourceOfNull, key)) {
      return null;
    }
    return switch (kind) {
      case 'Z' -> Choice.any(source, key, false);
      case 'I' -> Choice.any(source, key, 0);
      case 'J' -> Choice.any(source, key, 0L);
      case 'W' -> new PrintWriter(new StringWriter());
      case 'R' -> new BufferedReader(new StringReader(Choice.any(source, key, "")));
      case 'A' -> {
        World.leaveOpen("how many values a request parameter has");
        yield new String[] {Choice.any(source, key, "")};
      }
      default -> Choice.any(source, key, "");
    };
  }
}
