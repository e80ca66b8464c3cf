//! The failures that an attempt has met and must rule out. It is a proof only once none is left.
//!
//! A body runs several times, each from a new invariant, and only the last run counts. So what a run finds can wait until
//! the invariant is settled, which may rule it out.

use super::horn::Arrival;
use super::{Attempt, Progress};
use beanproof_vm::{Failure, State};

#[derive(Default)]
pub struct Findings {
    pub failures: Vec<(Failure, State)>,
    pub arrivals: Vec<Arrival>,
}

impl Findings {
    pub fn append(&mut self, other: Self) {
        self.failures.extend(other.failures);
        self.arrivals.extend(other.arrivals);
    }
}

impl Attempt<'_> {
    /// Does work that may be done over, and gives what it found. The caller must [`Attempt::accept`] the last run's.
    pub(super) fn tentatively<T>(&mut self, work: impl FnOnce(&mut Self) -> Progress<T>) -> Progress<(T, Findings)> {
        let earlier = std::mem::take(&mut self.findings);
        let was_tentative = std::mem::replace(&mut self.is_tentative, true);
        let result = work(self);
        self.is_tentative = was_tentative;
        let found = std::mem::replace(&mut self.findings, earlier);
        Ok((result?, found))
    }

    pub(super) fn accept(&mut self, findings: Findings) -> Progress {
        self.findings.append(findings);
        // Without facts to add later, an invariant only gets weaker.
        let may_wait = self.is_describing() || self.is_tentative && self.strategy.is_thorough;
        if may_wait { Ok(()) } else { self.rule_out_failures() }
    }

    pub(super) fn rule_out_failures(&mut self) -> Progress {
        for (failure, mut state) in std::mem::take(&mut self.findings.failures) {
            self.check_allowance()?;
            let obstacle = format!("the invariants do not rule out {}", failure.exception);
            let refuted = self.refute(&mut state.path, &obstacle, failure.location.clone());
            self.counterexample = state.path.witness().is_some().then_some((failure, state));
            refuted?;
        }
        Ok(())
    }
}
