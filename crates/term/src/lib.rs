//! Hash-consed expressions with Java's arithmetic.
