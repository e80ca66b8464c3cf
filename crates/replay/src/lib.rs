//! The confined real JVM.
