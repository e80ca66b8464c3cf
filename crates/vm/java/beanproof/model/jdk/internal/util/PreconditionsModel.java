package beanproof.model.jdk.internal.util;

import beanproof.Vm;
import java.util.List;

/** Words the messages by concatenation, which unlike {@code String.format} does not fork on a symbolic number. */
public final class PreconditionsModel {
  private PreconditionsModel() {}

  public static String outOfBoundsMessage(String check, List<? extends Number> bounds) {
    Number start = bounds.get(0);
    String subject;
    if (check.equals("checkIndex")) {
      subject = "Index " + start;
    } else if (check.equals("checkFromToIndex")) {
      subject = "Range [" + start + ", " + bounds.get(1) + ")";
    } else if (check.equals("checkFromIndexSize")) {
      subject = "Range [" + start + ", " + start + " + " + bounds.get(1) + ")";
    } else {
      throw Vm.unsupported("the range check " + check);
    }
    return subject + " out of bounds for length " + bounds.get(bounds.size() - 1);
  }
}
