package de.uzl.its.swat.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a value as an input. It has the name of SWAT's annotation, so that sources compile without SWAT's jar. */
@Retention(RetentionPolicy.RUNTIME)
@Target({
  ElementType.FIELD,
  ElementType.LOCAL_VARIABLE,
  ElementType.METHOD,
  ElementType.PARAMETER,
  // Only a type annotation on a local variable reaches the class file.
  ElementType.TYPE_USE
})
public @interface Symbolic {}
