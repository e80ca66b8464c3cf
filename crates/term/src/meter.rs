//! A clock of this thread's that runs on work and not on time, so that whatever is decided by it repeats.
//!
//! Each step advances it by about what that step takes on a server core. Nearly all symbolic work reads terms, so they
//! account for most of it.

use std::cell::Cell;
use std::time::Duration;

thread_local! {
    static NANOSECONDS: Cell<u64> = const { Cell::new(0) };
}

#[inline]
pub fn advance(nanoseconds: u64) {
    NANOSECONDS.set(NANOSECONDS.get() + nanoseconds);
}

pub fn now() -> Duration {
    Duration::from_nanos(NANOSECONDS.get())
}
