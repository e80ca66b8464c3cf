//! What a run has shown, and the one function from that to a verdict.

use crate::cross_check::Samples;
use crate::prove::Induction;
use beanproof_contract::{Exhausted, Location, Proof, Reason, ReasonCode, Safety, Verdict, Violation};
use std::collections::BTreeSet;

/// More reasons than this tell the user nothing new.
const MOST_REASONS: usize = 20;

#[derive(Default)]
pub struct Evidence {
    /// A failure that a real JVM has shown.
    pub violation: Option<Violation>,
    /// Every path was followed to its end or to a reason below, and every lead was settled.
    pub covered: bool,
    /// A path that is known to be feasible entered `main`.
    pub entered_main: bool,
    /// A path that is known to be feasible came to its end, with no stack overflow.
    pub ended_without_overflow: bool,
    pub proof: Option<Induction>,
    /// What one path threw before `main`.
    pub startup_failure: Option<String>,
    /// Whether a real JVM loads and links the classes that the executions needed.
    pub linking: Option<Result<(), Reason>>,
    /// Executions that a real JVM should run before the verdict is `SAFE`.
    pub samples: Samples,
    pub unreached_assertions: BTreeSet<Location>,
    blockers: Vec<Reason>,
}

impl Evidence {
    /// Records a reason that rules out `SAFE`.
    pub fn block(&mut self, reason: Reason) {
        let is_news = self.blockers.len() < MOST_REASONS || self.blockers.iter().all(|known| known.code != reason.code);
        if is_news && !self.knows(&reason) {
            self.blockers.push(reason);
        }
    }

    pub fn blockers(&self) -> &[Reason] {
        &self.blockers
    }

    pub fn knows(&self, reason: &Reason) -> bool {
        self.blockers.contains(reason)
    }

    pub fn is_blocked(&self) -> bool {
        !self.blockers.is_empty()
    }

    /// Whether executions were left out that a concrete run can still take.
    pub fn may_hide_failure(&self) -> bool {
        self.blockers
            .iter()
            .any(|reason| matches!(reason.code, ReasonCode::ContextLoss | ReasonCode::Solver | ReasonCode::MemoryLimit))
    }

    /// Whether everything that `SAFE` needs is there.
    pub fn is_complete(&self) -> bool {
        self.violation.is_none() && matches!(self.linking, Some(Ok(()))) && self.is_covering()
    }

    /// Whether every execution is covered, by paths or by a proof.
    pub fn is_covering(&self) -> bool {
        self.is_listed() || self.is_proved()
    }

    /// Whether the listed paths cover every execution.
    pub fn is_listed(&self) -> bool {
        self.covered && self.entered_main && !self.is_blocked()
    }

    /// What kept an attempt at a proof from succeeding, if one came to an end.
    pub fn obstacle(&self) -> Option<&Reason> {
        self.blockers.iter().find(|reason| reason.code == ReasonCode::NoProof && reason.location.is_some())
    }

    pub fn is_conclusive(&self) -> bool {
        self.violation.is_some() || self.is_complete()
    }

    /// Whether everything that blocks `SAFE` is a path that was left open, which a proof would close.
    pub fn is_provable(&self) -> bool {
        use ReasonCode::{ContextLoss, MemoryLimit, NoProof, Solver, StackOverflow, Timeout};
        self.blockers
            .iter()
            .all(|reason| matches!(reason.code, ContextLoss | MemoryLimit | NoProof | Solver | StackOverflow | Timeout))
    }

    pub fn is_proved(&self) -> bool {
        let has_run = |proof: &Induction| self.entered_main && (self.ended_without_overflow || !proof.covers_recursion);
        self.proof.as_ref().is_some_and(has_run) && self.is_provable()
    }

    pub fn verdict(self) -> Verdict {
        match self {
            Self { violation: Some(violation), .. } => Verdict::Violation(violation),
            _ if self.is_complete() => Verdict::Safe(Safety {
                proof: self.proof.map_or(Proof::AllPaths, |proof| Proof::Invariants { locations: proof.invariants }),
                unreached_assertions: self.unreached_assertions.into_iter().collect(),
            }),
            // What the search made of a program that the JVM refuses means nothing.
            Self { linking: Some(Err(reason)), .. } if reason.code == ReasonCode::NoTrace => {
                Verdict::Unknown(vec![reason])
            }
            _ => Verdict::Unknown(self.reasons()),
        }
    }

    pub fn reasons(self) -> Vec<Reason> {
        let mut reasons = self.blockers;
        if let Some(Err(reason)) = self.linking {
            // Bytecode that does not verify explains whatever else went wrong.
            let at = if reason.code == ReasonCode::Linkage { 0 } else { reasons.len() };
            reasons.insert(at, reason);
        }
        if reasons.is_empty() && self.entered_main {
            reasons.push(Exhausted::Time.into());
        } else if reasons.is_empty() {
            let cause = self.startup_failure.map_or("the program ends".into(), |thrown| format!("{thrown} is thrown"));
            reasons
                .push(Reason::new(ReasonCode::NoTrace, format!("whatever the input, {cause} before main is entered")));
        }
        reasons
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complete() -> Evidence {
        Evidence { covered: true, entered_main: true, linking: Some(Ok(())), ..Evidence::default() }
    }

    #[test]
    fn a_proof_closes_open_paths_and_nothing_else() {
        let proved = |code, ended_without_overflow| {
            let proof = Some(Induction { invariants: Vec::new(), covers_recursion: true });
            let mut evidence = Evidence { covered: false, proof, ended_without_overflow, ..complete() };
            evidence.block(Reason::new(code, "blocked"));
            matches!(evidence.verdict(), Verdict::Safe(_))
        };
        assert!(proved(ReasonCode::StackOverflow, true));
        assert!(!proved(ReasonCode::StackOverflow, false));
        assert!(!proved(ReasonCode::Divergence, true));
        assert!(!proved(ReasonCode::InternalError, true));
    }

    #[test]
    fn safe_needs_every_piece_of_evidence() {
        assert!(matches!(complete().verdict(), Verdict::Safe(Safety { proof: Proof::AllPaths, .. })));
        let mut blocked = complete();
        blocked.block(Reason::new(ReasonCode::Solver, "undecided"));
        let incomplete = [
            Evidence::default(),
            blocked,
            Evidence { covered: false, ..complete() },
            Evidence { entered_main: false, ..complete() },
            Evidence { linking: None, ..complete() },
            Evidence { linking: Some(Err(Reason::new(ReasonCode::Linkage, "VerifyError"))), ..complete() },
        ];
        for evidence in incomplete {
            assert!(matches!(evidence.verdict(), Verdict::Unknown(reasons) if !reasons.is_empty()));
        }
    }
}
