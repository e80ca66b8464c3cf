//! Covers all the states that a loop has at its head, with one invariant for each shape of the heap.
//!
//! The cover is complete when an invariant holds at the entry, and the body has run from each as it now stands, with an
//! invariant holding of every state that came back.

use super::closed_forms::{Clock, Turn};
use super::facts::Values;
use super::findings::Findings;
use super::horn::{Arrival, Subject};
use super::invariant::{Absorbed, Invariant, Scope};
use super::region::Region;
use super::{Attempt, Halt, Progress, fresh};
use beanproof_term::{Sort, Term};
use beanproof_vm::State;
use rustc_hash::{FxHashMap, FxHasher};
use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

const MOST_SHAPES: usize = 12;
const MOST_INVARIANTS: usize = 20_000;

/// A state, and the head whose invariant holds of it.
type Admitted = (usize, State);

/// An invariant, and what came of the body's last run from it.
pub struct Head {
    invariant: Invariant,
    pub exits: Vec<State>,
    pub findings: Findings,
    again: Vec<Admitted>,
}

pub struct Cover {
    pub scope: Scope,
    pub heads: Vec<Head>,
    clock: Clock,
    /// Says which invariant an execution left from, since states can only be merged if they exclude each other.
    selector: Term,
    by_constants: FxHashMap<u64, Vec<usize>>,
    /// The heads from which the body has not run since their invariants changed.
    stale: VecDeque<usize>,
}

impl Cover {
    /// That an execution left from this head, or from none.
    pub fn selects(&self, head: Option<usize>) -> Term {
        self.selector.equals(Term::int(head.map_or(-1, |index| index as i32)))
    }

    fn shapeless(&self) -> Halt {
        Halt::because("the heap keeps changing its shape in this loop", self.scope.entry.location())
    }
}

impl Attempt<'_> {
    /// Finds invariants that cover `entry` and each state that the body makes of them. The first turn made those `known`.
    pub(super) fn cover(&mut self, region: &Region, entry: State, known: Vec<State>) -> Progress<Cover> {
        let mut scope = Scope::new(entry.clone(), self.next_variable);
        let [selector, turns, triangle, any_index] =
            [Sort::Int, Sort::Long, Sort::Long, Sort::Int].map(|sort| fresh(&mut self.next_variable, sort));
        let clock = Clock { turns, triangle, any_index };
        scope.ghosts = vec![turns, triangle, any_index];
        let (heads, by_constants, stale) = Default::default();
        let mut cover = Cover { scope, heads, clock, selector, by_constants, stale };
        let mut first = self.admit(&mut cover, vec![entry.clone()], &clock.start())?;
        self.admit(&mut cover, known, &clock.tick(&clock.start()))?;
        self.complete(region, &mut cover)?;
        if self.strategy.is_thorough && self.strengthen(&mut cover, &first) {
            cover.stale = (0..cover.heads.len()).collect();
            first = self.admit(&mut cover, vec![entry], &clock.start())?;
            self.complete(region, &mut cover)?;
        }
        if self.is_describing() {
            self.describe_loop(&cover, &first);
        }
        Ok(cover)
    }

    /// The state that stands for all that a head covers.
    pub(super) fn start_of(&mut self, cover: &Cover, index: usize) -> Progress<State> {
        let start = cover.heads[index].invariant.filled_state(&cover.scope, self.machine);
        let mut start = start.ok_or_else(|| cover.shapeless())?;
        self.machine.forget_members(&mut start).ok_or_else(|| cover.shapeless())?;
        start.constrain(cover.selects(Some(index)));
        Ok(start)
    }

    fn complete(&mut self, region: &Region, cover: &mut Cover) -> Progress {
        while let Some(index) = cover.stale.pop_front() {
            let start = self.start_of(cover, index)?;
            let (outcome, findings) = self.tentatively(|attempt| attempt.explore(region, start))?;
            let again = self.admit(cover, outcome.again, &cover.clock.tick(&Values::default()))?;
            let head = &mut cover.heads[index];
            (head.exits, head.findings) = (outcome.exits, findings);
            // Only stronger facts and clauses are made of these.
            head.again = if self.strategy.is_thorough { again } else { Vec::new() };
        }
        Ok(())
    }

    /// Weakens or adds invariants until they hold of `arrivals`, in which the clock shows `time`.
    fn admit(&mut self, cover: &mut Cover, arrivals: Vec<State>, time: &Values) -> Progress<Vec<Admitted>> {
        let mut admitted = Vec::new();
        for mut arrival in arrivals {
            if self.is_infeasible(&mut arrival) {
                continue;
            }
            if let Some(classes) = &self.crowded {
                arrival = self.machine.fold(&arrival, classes, &cover.scope.entry).ok_or_else(|| cover.shapeless())?;
            }
            admitted.push((self.head_for(cover, &arrival, time)?, arrival));
        }
        Ok(admitted)
    }

    fn head_for(&mut self, cover: &mut Cover, arrival: &State, time: &Values) -> Progress<usize> {
        let candidates = cover.by_constants.entry(self.constants_key(arrival)).or_default();
        for &index in candidates.iter() {
            match self.absorb(&cover.scope, &mut cover.heads[index].invariant, arrival, time)? {
                Absorbed::OtherShape => continue,
                Absorbed::Weakened if !cover.stale.contains(&index) => cover.stale.push_back(index),
                Absorbed::Weakened | Absorbed::Covered(_) => {}
            }
            return Ok(index);
        }
        if candidates.len() >= self.strategy.plain_shapes {
            self.crowd_more(arrival, &cover.scope.entry)?;
        }
        let index = cover.heads.len();
        if candidates.len() >= MOST_SHAPES || index >= MOST_INVARIANTS {
            return Err(cover.shapeless());
        }
        candidates.push(index);
        cover.stale.push_back(index);
        let (exits, findings, again) = Default::default();
        cover.heads.push(Head { invariant: self.first_invariant(&cover.scope, arrival)?, exits, findings, again });
        Ok(index)
    }

    /// Adds the guesses that need to know all that changes, and tells whether there were any.
    fn strengthen(&mut self, cover: &mut Cover, first: &[Admitted]) -> bool {
        let mut has_news = false;
        if let [(index, entry)] = first
            && let Head { invariant, again, .. } = &mut cover.heads[*index]
            && let Some((_, next)) = again.iter().find(|(head, _)| head == index)
            && let (Some(first), Some(next)) =
                [entry, next].map(|state| invariant.values_in(state, self.machine)).into()
        {
            has_news = Turn { scope: &cover.scope, clock: cover.clock, first, next }.strengthen(invariant);
        }
        for Head { invariant, .. } in &mut cover.heads {
            let mut guesses = self.horn.hints(Subject::Invariant(cover.scope.entry.position()), &invariant.places());
            guesses.extend(invariant.guesses_about_cells());
            has_news |= !guesses.is_empty();
            invariant.add_facts(&cover.scope, guesses);
        }
        has_news
    }

    fn describe_loop(&mut self, cover: &Cover, first: &[Admitted]) {
        let subject = Subject::Invariant(cover.scope.entry.position());
        let mut predicates = Vec::new();
        for (index, head) in cover.heads.iter().enumerate() {
            let places = head.invariant.places();
            predicates.push(self.horn.declare(subject, &places));
            self.horn.note_premise(cover.selects(Some(index)), predicates[index], &places);
        }
        for (index, state) in first.iter().chain(cover.heads.iter().flat_map(|head| &head.again)) {
            let places = cover.heads[*index].invariant.places_in(state, self.machine);
            self.findings.arrivals.extend(places.map(|places| Arrival::new(state, predicates[*index], &places)));
        }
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
