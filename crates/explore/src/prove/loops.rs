//! A loop is unrolled for a while. If it goes on, it gets one invariant for each shape that the heap has at its head.

use super::invariant::{Absorbed, Invariant, Scope};
use super::region::Region;
use super::{Attempt, Halt, Progress, fresh};
use beanproof_term::{Sort, Term};
use beanproof_vm::State;
use rustc_hash::{FxHashMap, FxHasher};
use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

/// A turn that branches counts 1 towards the strategy's unrolling, and one that may also be the last counts this much.
const OPEN_TURN: u32 = 16;
/// This many turns without a decision count 1.
const PLAIN_TURNS: u32 = 256;
/// A write to a member of a crowd goes to all the others, and only an invariant forgets them.
const MOST_MEMBERS: usize = 4;
const MOST_SHAPES: usize = 12;
const MOST_INVARIANTS: usize = 20_000;

/// An invariant, and the states that left the loop when the body last ran from it.
struct Head {
    invariant: Invariant,
    exits: Vec<State>,
}

impl Attempt<'_> {
    /// Takes a state at the head of a loop to the states that leave it.
    pub(super) fn run_loop(&mut self, region: &Region, entry: State) -> Progress<Vec<State>> {
        let mut exits = Vec::new();
        let mut turns = VecDeque::from([(entry, 0)]);
        while let Some((mut state, unrolled)) = turns.pop_front() {
            if self.is_infeasible(&mut state) {
                continue;
            }
            if state.member_count() > 0 {
                self.crowded.get_or_insert_default();
            }
            if unrolled >= self.strategy.unrolling.max(1) * PLAIN_TURNS || state.member_count() > MOST_MEMBERS {
                exits.extend(self.generalise(region, state, Vec::new())?);
                continue;
            }
            let forks = self.forks;
            let outcome = self.explore(region, state.clone())?;
            let may_end = !outcome.exits.is_empty() || outcome.again.len() > 1;
            let cost = if self.forks == forks { 1 } else { PLAIN_TURNS * if may_end { OPEN_TURN } else { 1 } };
            // Without a turn of its own for the first one, a loop has fewer exits for an enclosing loop to carry on.
            if cost > self.strategy.unrolling * PLAIN_TURNS && cost > PLAIN_TURNS && !outcome.again.is_empty() {
                exits.extend(self.generalise(region, state, outcome.again)?);
                continue;
            }
            exits.extend(outcome.exits);
            turns.extend(outcome.again.into_iter().map(|state| (state, unrolled + cost)));
        }
        Ok(exits)
    }

    /// Finds invariants that cover `entry` and each state that the body makes of them, of which some are `known`.
    fn generalise(&mut self, region: &Region, entry: State, known: Vec<State>) -> Progress<Vec<State>> {
        self.note_invariant(&entry);
        let scope = Scope::new(entry.clone(), self.next_variable);
        let shapeless = || Halt::because("the heap keeps changing its shape in this loop", scope.entry.location());
        // Says which invariant an execution left from, since states can only be merged if they exclude each other.
        let selector = fresh(&mut self.next_variable, Sort::Int);
        let mut heads: Vec<Head> = Vec::new();
        let mut by_constants: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        let (mut arrivals, mut stale, mut formulas) = ([vec![entry], known].concat(), VecDeque::new(), 0);
        loop {
            'arrivals: for mut arrival in arrivals {
                if self.is_infeasible(&mut arrival) {
                    continue;
                }
                if let Some(classes) = &self.crowded {
                    arrival = self.machine.fold(&arrival, classes, &scope.entry).ok_or_else(shapeless)?;
                }
                let candidates = by_constants.entry(self.constants_key(&arrival)).or_default();
                for &index in candidates.iter() {
                    match self.absorb(&scope, &mut heads[index].invariant, &arrival)? {
                        Absorbed::OtherShape => continue,
                        Absorbed::Weakened if !stale.contains(&index) => stale.push_back(index),
                        Absorbed::Weakened | Absorbed::Covered(_) => {}
                    }
                    continue 'arrivals;
                }
                if candidates.len() >= self.strategy.plain_shapes {
                    self.crowd_more(&arrival, &scope.entry)?;
                }
                if candidates.len() >= MOST_SHAPES || heads.len() >= MOST_INVARIANTS {
                    return Err(shapeless());
                }
                candidates.push(heads.len());
                stale.push_back(heads.len());
                heads.push(Head { invariant: self.first_invariant(&scope, &arrival)?, exits: Vec::new() });
            }
            // A fact cannot be added to an invariant that has already forgotten why it holds.
            if scope.formulas.borrow().len() > std::mem::replace(&mut formulas, scope.formulas.borrow().len()) {
                (heads, by_constants, stale) = Default::default();
                arrivals = vec![scope.entry.clone()];
                continue;
            }
            let Some(index) = stale.pop_front() else { break };
            let mut start = heads[index].invariant.state(&scope);
            self.machine.forget_members(&mut start).ok_or_else(shapeless)?;
            start.constrain(selector.equals(Term::int(index as i32)));
            let outcome = self.explore(region, start)?;
            (heads[index].exits, arrivals) = (outcome.exits, outcome.again);
        }
        Ok(heads.into_iter().flat_map(|head| head.exits).collect())
    }

    /// Starts again if more of the heap can be folded.
    fn crowd_more(&mut self, arrival: &State, entry: &State) -> Progress {
        let before = self.crowded.clone();
        self.machine.add_growing_classes(self.crowded.get_or_insert_default(), arrival, entry);
        if self.crowded == before { Ok(()) } else { Err(Halt::Restart) }
    }

    /// States with different keys get different invariants.
    fn constants_key(&mut self, state: &State) -> u64 {
        let mut hasher = FxHasher::default();
        if self.strategy.keeps_constants {
            self.machine.unify(state, state, &mut |term, _| term).map(|unified| unified.constants).hash(&mut hasher);
        }
        hasher.finish()
    }
}
