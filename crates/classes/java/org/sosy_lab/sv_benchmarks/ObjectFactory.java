package org.sosy_lab.sv_benchmarks;

/** Builds the result of {@link Verifier#nondetObject} out of other inputs. */
public interface ObjectFactory<T> {
  /** Returns an object, or null. */
  T createObject();
}
