//! Tests against the JDK that `Jdk::locate` finds, and those in `BEANPROOF_TEST_JDKS` (a list written like `PATH`).

mod assembled;
mod assertions;
mod class_path;
mod compile;
mod damage;
mod decode;
mod jdk;
mod project;
