//! Keeps the process tree within its memory limit, by the mildest means that will do.
//!
//! Amounts are in sixteenths of the limit.

use crate::process_tree;
use beanproof_contract::Budget;
use std::time::Duration;

/// Each sixteenth above this raises the pressure on the search.
const AMPLE: u64 = 10;
/// From here a greedy child is killed. If there is none, the work is told to stop.
const FULL: u64 = 15;
/// A child that holds more is greedy. The search outlives a solver or a replay, so it sheds nothing for their sake.
const MODEST: u64 = 2;

/// Several threads that do nothing but touch new pages stay below this.
const FASTEST_BYTES_PER_SECOND: f64 = 16e9;
const SHORTEST_PAUSE: Duration = Duration::from_millis(2);

pub struct MemoryGuard<'a> {
    budget: &'a Budget,
    /// The last sample of the whole tree.
    pub resident: u64,
    pub peak: u64,
    pub has_killed: bool,
}

impl<'a> MemoryGuard<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, resident: 0, peak: 0, has_killed: false }
    }

    /// How long the tree cannot reach the limit.
    pub fn pause(&self) -> Duration {
        let headroom = self.budget.memory_limit().saturating_sub(self.resident);
        Duration::from_secs_f64(headroom as f64 / FASTEST_BYTES_PER_SECOND).max(SHORTEST_PAUSE)
    }

    pub fn is_past_limit(&self) -> bool {
        self.peak > self.budget.memory_limit()
    }

    pub fn sample(&mut self) {
        let memory = process_tree::memory();
        let sixteenth = self.budget.memory_limit().div_ceil(16);
        self.resident = memory.total();
        self.peak = self.peak.max(self.resident);

        let greedy = memory.descendants.into_iter().filter(|(_, bytes)| *bytes > MODEST * sixteenth);
        let lasting = self.resident - greedy.clone().map(|(_, bytes)| bytes).sum::<u64>();
        self.budget.raise_memory_pressure((lasting / sixteenth).saturating_sub(AMPLE) as u32);
        if self.resident / sixteenth >= FULL {
            match greedy.max_by_key(|(_, bytes)| *bytes) {
                Some((id, _)) => {
                    process_tree::kill(id);
                    self.has_killed = true;
                }
                None => self.budget.mark_out_of_memory(),
            }
        }
    }
}
