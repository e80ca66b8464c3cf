package beanproof.world;

/** The inputs of a replay, in call order. A type is a descriptor's letter, and {@code L} is a string. */
public interface Script {
  /** The type of the next input, or 0 if there is none. */
  char nextType();

  long nextBits(char type);

  String nextString();

  /** Whether the innermost method of the program's is one that the harness has called as the checked one. */
  boolean isInCheckedMethod();

  /** Ends the run, because an input does not fit. */
  void assumptionFailed();
}
