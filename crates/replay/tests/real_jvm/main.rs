//! Runs small programs on the default JDK, and on each JDK home in `BEANPROOF_TEST_JDKS`.

mod confinement;
mod fixture;
mod linking;
mod questions;
mod replays;
mod world;
