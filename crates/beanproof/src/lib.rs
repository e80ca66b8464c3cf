//! Proves a Java program safe, or finds the inputs that break it.
