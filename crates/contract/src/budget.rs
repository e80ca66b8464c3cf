//! The time and memory of one run, shared by every thread that works on it.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The resource that ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exhausted {
    Time,
    Memory,
}

#[derive(Debug)]
pub struct Budget {
    made: Instant,
    /// From `made` to the deadline.
    nanoseconds: AtomicU64,
    memory_limit: u64,
    memory_pressure: AtomicU32,
    out_of_memory: AtomicBool,
    ended_early: AtomicBool,
    /// Paths finished so far, for the progress line.
    pub finished_paths: AtomicU64,
    /// Paths waiting for their turn, for the progress line.
    pub open_paths: AtomicU64,
}

impl Budget {
    pub fn until(deadline: Instant) -> Self {
        let budget = Self {
            made: Instant::now(),
            nanoseconds: 0.into(),
            memory_limit: u64::MAX,
            memory_pressure: 0.into(),
            out_of_memory: false.into(),
            ended_early: false.into(),
            finished_paths: 0.into(),
            open_paths: 0.into(),
        };
        budget.set_deadline(deadline);
        budget
    }

    /// Lets the next part of a run keep the solver and the JVM that hold this budget.
    pub fn set_deadline(&self, deadline: Instant) {
        self.nanoseconds.store(deadline.saturating_duration_since(self.made).as_nanos() as u64, Relaxed);
    }

    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    pub fn deadline(&self) -> Instant {
        self.made + Duration::from_nanos(self.nanoseconds.load(Relaxed))
    }

    pub fn remaining(&self) -> Duration {
        self.deadline().saturating_duration_since(Instant::now())
    }

    /// For this process and its children together, in bytes.
    pub fn memory_limit(&self) -> u64 {
        self.memory_limit
    }

    /// How many steps the run has taken from ample memory towards its limit. Each asks for more load to be shed.
    pub fn memory_pressure(&self) -> u32 {
        self.memory_pressure.load(Relaxed)
    }

    pub fn raise_memory_pressure(&self, steps: u32) {
        self.memory_pressure.fetch_max(steps, Relaxed);
    }

    pub fn mark_out_of_memory(&self) {
        self.out_of_memory.store(true, Relaxed);
    }

    /// Brings the deadline forward to now, since one thread has the answer.
    pub fn end_early(&self) {
        self.ended_early.store(true, Relaxed);
    }

    pub fn check(&self) -> Result<(), Exhausted> {
        if self.out_of_memory.load(Relaxed) {
            Err(Exhausted::Memory)
        } else if self.ended_early.load(Relaxed) || Instant::now() >= self.deadline() {
            Err(Exhausted::Time)
        } else {
            Ok(())
        }
    }
}
