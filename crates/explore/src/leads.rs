//! Paths that matter only if they can be taken: they end in a failure, or in something that blocks `SAFE`.

use beanproof_contract::{Location, Reason};
use beanproof_solve::Path;
use beanproof_vm::{Failure, Gap, State};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

pub enum Lead {
    Failure(Failure, Box<State>),
    Gap(Box<Gap>),
}

impl Lead {
    pub fn blocker(reason: Reason, path: Path) -> Self {
        Self::Gap(Box::new(Gap { reason, path, method: None }))
    }

    pub fn path(&mut self) -> &mut Path {
        match self {
            Self::Failure(_, state) => &mut state.path,
            Self::Gap(gap) => &mut gap.path,
        }
    }

    pub fn location(&self) -> Option<Location> {
        match self {
            Self::Failure(failure, _) => failure.location.clone(),
            Self::Gap(gap) => gap.reason.location.clone(),
        }
    }
}

/// The leads that are not settled. The cheapest attempt comes first, and a place that has disappointed counts as dearer.
#[derive(Default)]
pub struct Leads {
    waiting: BTreeMap<(u64, u64), (Lead, u32)>,
    attempts: FxHashMap<(Option<Location>, u32), u64>,
    added: u64,
}

impl Leads {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// `effort` is how hard the solver will try next.
    pub fn add(&mut self, lead: Lead, effort: u32) {
        let earlier = self.attempts.entry((lead.location(), effort)).or_default();
        *earlier += 1;
        self.added += 1;
        self.waiting.insert(((*earlier).saturating_mul(4_u64.saturating_pow(effort)), self.added), (lead, effort));
    }

    /// Drops the dearer half.
    pub fn halve(&mut self) {
        for _ in 0..self.waiting.len().div_ceil(2) {
            self.waiting.pop_last();
        }
    }

    pub fn next(&mut self) -> Option<(Lead, u32)> {
        self.waiting.pop_first().map(|(_, waiting)| waiting)
    }
}
