//! Runs states through a method or a loop body, the earliest in the code first, so that paths meet and merge.
//!
//! The order only decides what gets merged. Every state is either run, merged into one that is, handed to the caller, or
//! shown to be infeasible.

use super::findings::Findings;
use super::{Attempt, Halt, Progress};
use beanproof_vm::{Event, Position, State};
use std::cmp::Reverse;
use std::collections::BTreeMap;

const DEEPEST_NESTING: usize = 200;
/// Only the JDK's set-up runs this long without a stop. It has to end within one step, or it would get invariants.
const STEP_FUEL: u32 = 5_000_000;
const STEP_WORK: u64 = 60;
/// With more states than this at one place, merging has failed and listing paths will do better.
const MOST_STATES: usize = 2_000;
/// How many of the closest relatives a state is tried against.
const MERGE_CANDIDATES: usize = 8;

const UNMERGED: &str = "too many paths could not be merged";

pub struct Region {
    start: Position,
    /// The last instruction of a loop. A method's region has none.
    loop_end: Option<u32>,
}

#[derive(Default)]
pub struct Outcome {
    /// The states that left the region.
    pub exits: Vec<State>,
    /// The states that came back to the head of the loop.
    pub again: Vec<State>,
}

impl Region {
    pub fn of_method(start: Position) -> Self {
        Self { start, loop_end: None }
    }

    pub fn of_loop(head: Position, end: u32) -> Self {
        Self { start: head, loop_end: Some(end) }
    }

    fn contains(&self, position: Position) -> bool {
        let Position { depth, method, pc } = self.start;
        position.depth > depth
            || (position.depth, position.method) == (depth, method)
                && self.loop_end.is_none_or(|end| (pc..=end).contains(&position.pc))
    }
}

impl Attempt<'_> {
    pub(super) fn explore(&mut self, region: &Region, start: State) -> Progress<Outcome> {
        self.nesting += 1;
        if self.nesting > DEEPEST_NESTING {
            return Err(Halt::because("loops and calls nest too deeply", start.location()));
        }
        let mut outcome = Outcome::default();
        let mut waiting: BTreeMap<_, Vec<State>> = BTreeMap::new();
        let mut arrivals = if region.loop_end.is_some() { self.step(start)? } else { vec![start] };
        loop {
            for state in arrivals.drain(..) {
                let position = state.position();
                if !region.contains(position) {
                    outcome.exits.push(state);
                } else if region.loop_end.is_some() && position == region.start {
                    outcome.again.push(state);
                } else {
                    waiting.entry((Reverse(position.depth), position)).or_default().push(state);
                }
            }
            let Some(((_, position), states)) = waiting.pop_first() else { break };
            for state in self.merge(states)? {
                arrivals.extend(match state.loop_end() {
                    _ if position.depth > region.start.depth => self.call(state)?,
                    Some(end) => self.run_loop(&Region::of_loop(position, end), state)?,
                    None => self.step(state)?,
                });
            }
        }
        self.nesting -= 1;
        outcome.again = self.merge(outcome.again)?;
        Ok(outcome)
    }

    /// Takes a state and its forks at least one instruction further. A fork that has not moved yet must not count as an
    /// arrival, or an invariant could cover it with itself.
    fn step(&mut self, state: State) -> Progress<Vec<State>> {
        let (mut unmoved, mut moved) = (vec![state], Vec::new());
        while let Some(mut state) = unmoved.pop() {
            self.check_allowance()?;
            self.machine.work += STEP_WORK;
            let event = self.machine.run_to_junction(&mut state, STEP_FUEL);
            self.forks += self.machine.forks.len() as u64;
            unmoved.extend(self.machine.forks.drain(..).map(|fork| fork.state));
            for mut gap in std::mem::take(&mut self.machine.gaps) {
                self.refute(&mut gap.path, &gap.reason.message, gap.reason.location)?;
            }
            match event {
                // Only a listed path can be checked against a real JVM, as these need to be.
                _ if state.null_in_jdk().is_some() => {
                    self.refute(&mut state.path.clone(), "the JDK may meet null", state.location())?
                }
                Event::Paused if moved.len() < MOST_STATES => moved.push(state),
                Event::Finished | Event::Infeasible => {}
                Event::Failed(failure) => {
                    self.accept(Findings { failures: vec![(failure, state)], arrivals: Vec::new() })?
                }
                Event::Stuck(reason) | Event::Bug(reason) => {
                    self.refute(&mut state.path, &reason.message, reason.location)?
                }
                Event::Paused => return Err(Halt::because(UNMERGED, state.location())),
            }
        }
        Ok(moved)
    }

    /// Merges the closest relatives first, so that the two sides of a branch cancel each other's condition.
    pub(super) fn merge(&mut self, mut states: Vec<State>) -> Progress<Vec<State>> {
        if states.len() > MOST_STATES {
            return Err(Halt::because(UNMERGED, states[0].location()));
        }
        // Choices are joined whatever their paths, so an impossible state would add its nulls.
        if states.len() > 1 && self.crowded.is_some() {
            states.retain_mut(|state| !self.is_infeasible(state));
        }
        let mut apart = Vec::new();
        while states.len() > 1 && !self.strategy.keeps_constants {
            self.check_allowance()?;
            let deepest = (0..states.len()).max_by_key(|&at| states[at].trail_length()).unwrap_or_default();
            let state = states.swap_remove(deepest);
            let mut relatives: Vec<usize> = (0..states.len()).collect();
            relatives.sort_by_cached_key(|&at| Reverse(state.common_trail_length(&states[at])));
            self.machine.work += 20 * states.len() as u64;
            match relatives
                .into_iter()
                .take(MERGE_CANDIDATES)
                .find_map(|at| Some((at, self.machine.merge(&state, &states[at])?)))
            {
                Some((at, merged)) => states[at] = merged,
                None => apart.push(state),
            }
        }
        apart.extend(states);
        Ok(apart)
    }
}
