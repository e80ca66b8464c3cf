package beanproof.world;

/** The inputs of a replay, in call order. A type is a descriptor's letter, and {@code L} is a string. */
public interface Script {
  /** The type of the next input, or 0 if there is none. */
  char nextType();

  long nextBits(char type);

  String nextString();

  /** Ends the run, because an input does not fit. */
  void assumptionFailed();
}
