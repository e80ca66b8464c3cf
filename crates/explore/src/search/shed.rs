//! Gives up waiting states as memory gets scarce, so that the run can go on looking for a violation or a proof.

use super::Search;
use beanproof_contract::{Reason, ReasonCode};

/// Terms are never freed, so from this pressure on no symbolic state is kept at all.
const CRUSHING: u32 = 3;

/// How many states may wait. Forks past that are dropped.
pub struct Room {
    /// Dropping one of these blocks `SAFE`, unless a proof is found.
    pub paths: usize,
    pub optional: usize,
    /// The memory pressure that these numbers allow for.
    pressure: u32,
}

impl Room {
    pub const AMPLE: Self = Self { paths: 200_000, optional: 10_000, pressure: 0 };

    pub fn is_reduced(&self) -> bool {
        self.pressure > 0
    }
}

impl Search<'_> {
    pub(super) fn shed_load(&mut self) {
        let pressure = self.budget.memory_pressure();
        if pressure <= self.room.pressure {
            return;
        }
        // The few paths of a worker that does not list them show that the program starts, which its proof needs.
        if self.plan.lists_paths && (self.frontier.len() > 0 || !self.leads.is_empty()) {
            self.evidence.block(Reason::new(ReasonCode::MemoryLimit, "open paths were dropped to save memory"));
            if pressure < CRUSHING {
                self.frontier.halve();
                self.leads.halve();
            } else {
                (self.frontier, self.leads) = Default::default();
            }
            self.room.paths = self.frontier.len();
        }
        if pressure < CRUSHING {
            self.optional.halve();
        } else {
            self.optional = Default::default();
        }
        (self.room.optional, self.room.pressure) = (self.optional.len(), pressure);
    }
}
