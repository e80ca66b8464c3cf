package org.sosy_lab.sv_benchmarks;

/** Where {@link Verifier} gets its values on a real JVM. */
public abstract class InputSource {
  /** Set by the replay harness before the program starts. */
  public static InputSource current;

  protected InputSource() {}

  /**
   * Returns the next primitive input in the low bits: 0 or 1 for a boolean, and the raw IEEE 754
   * bits for a float or double.
   *
   * @param descriptor the letter of the requested type, one of {@code ZBCSIJFD}
   */
  public abstract long nextBits(char descriptor);

  /** Returns the content of the next string input. */
  public abstract String nextString();

  /** Ends the execution, because one of its assumptions is false. */
  public abstract void assumptionFailed();
}
