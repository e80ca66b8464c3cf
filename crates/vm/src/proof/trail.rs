//! The conditions that a state has assumed, in order, so that two states can be merged where they parted.

use crate::machine::Machine;
use crate::state::{History, State};
use beanproof_solve::Path;
use beanproof_term::Term;

/// A fraction in fixed point. It is rounded down, so that shares add up to the whole only when none is missing.
type Share = u128;
const SHARE_BITS: u32 = 62;
const WHOLE: Share = 1 << SHARE_BITS;

#[derive(Clone)]
pub struct Decision {
    condition: Term,
    /// The part of the decision tree below `before` that the condition keeps: a half for a branch, and more after merges.
    share: Share,
    before: Path,
}

/// What one state has assumed since it parted from another.
struct Departure {
    condition: Term,
    share: Share,
}

impl State {
    /// From now on, this state and its forks can be merged.
    pub fn keep_trail(&mut self) {
        self.trail = Some(History::default());
    }

    /// Keeps only the executions in which `condition` holds.
    pub fn constrain(&mut self, condition: Term) {
        self.constrain_to_share(condition, 0);
    }

    /// Takes one side of a decision whose other side a fork takes.
    pub(crate) fn take_side(&mut self, condition: Term) {
        self.constrain_to_share(condition, WHOLE / 2);
    }

    fn constrain_to_share(&mut self, condition: Term, share: Share) {
        if let Some(trail) = &mut self.trail {
            trail.push(Decision { condition, share, before: self.path.clone() });
        }
        self.path.assume(condition);
    }

    /// Forgets what was assumed since `ancestor`.
    pub fn rewind_path(&mut self, ancestor: &Self) {
        (self.path, self.trail) = (ancestor.path.clone(), ancestor.trail.clone());
    }

    /// All that this state has assumed since it began to keep a trail.
    pub fn assumptions(&self) -> Term {
        Term::all(self.trail.iter().flat_map(History::newest_first).map(|decision| decision.condition))
    }

    /// The number of conditions assumed. It grows with each symbolic decision, and shrinks with merges.
    pub fn trail_length(&self) -> usize {
        self.trail.as_ref().map_or(0, History::len)
    }

    /// The number of conditions that two states share.
    pub fn common_trail_length(&self, other: &Self) -> usize {
        self.trail.as_ref().zip(other.trail.as_ref()).map_or(0, |(own, others)| own.shared_length(others))
    }

    fn departure(&self, common: usize) -> Option<Departure> {
        let own: Vec<&Decision> = self.trail.as_ref()?.newest_first().take(self.trail_length() - common).collect();
        let condition = Term::all(own.iter().rev().map(|decision| decision.condition));
        (!own.is_empty()).then(|| Departure {
            condition,
            share: own.iter().fold(WHOLE, |share, decision| (share * decision.share) >> SHARE_BITS),
        })
    }
}

impl Machine {
    /// One state for the executions of two that are at the same place, if their heaps have the same shape.
    ///
    /// No execution may belong to both, which holds for states that parted at a decision.
    pub fn merge(&mut self, one: &State, other: &State) -> Option<State> {
        let common = one.common_trail_length(other);
        let (own, others) = (one.departure(common)?, other.departure(common)?);
        let mut merged = self.unify(one, other, &mut |first, second| own.condition.ite(first, second))?.state;
        while merged.trail_length() > common {
            merged.path = merged.trail.as_mut()?.pop()?.before;
        }
        // When all of the tree below has come together again, nothing is left to assume.
        if own.share + others.share < WHOLE {
            merged.constrain_to_share(own.condition.or(others.condition), own.share + others.share);
        }
        Some(merged)
    }
}
