//! A JVM whose states fork.
