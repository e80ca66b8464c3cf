//! A loop is unrolled for a while. If it goes on, it gets invariants, and the proof is by induction on its turns.

use super::cover::Cover;
use super::region::{Outcome, Region};
use super::{Attempt, Progress};
use beanproof_vm::State;
use std::collections::VecDeque;

/// A turn that branches counts 1 towards the strategy's unrolling, and one that may also be the last counts this much.
const OPEN_TURN: u32 = 16;
/// This many turns without a decision count 1.
const PLAIN_TURNS: u32 = 256;
/// A write to a member of a crowd goes to all the others, and only an invariant forgets them.
const MOST_MEMBERS: usize = 4;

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
            let (outcome, findings) = self.tentatively(|attempt| attempt.explore(region, state.clone()))?;
            let may_end = !outcome.exits.is_empty() || outcome.again.len() > 1;
            let cost = if self.forks == forks { 1 } else { PLAIN_TURNS * if may_end { OPEN_TURN } else { 1 } };
            // Without a turn of its own for the first one, a loop has fewer exits for an enclosing loop to carry on.
            if cost > self.strategy.unrolling * PLAIN_TURNS && cost > PLAIN_TURNS && !outcome.again.is_empty() {
                exits.extend(self.generalise(region, state, outcome.again)?);
                continue;
            }
            self.accept(findings)?;
            exits.extend(outcome.exits);
            turns.extend(outcome.again.into_iter().map(|state| (state, unrolled + cost)));
        }
        Ok(exits)
    }

    /// The states that leave the loop after any number of turns from `entry`. The first turn made those `known`.
    fn generalise(&mut self, region: &Region, entry: State, known: Vec<State>) -> Progress<Vec<State>> {
        self.note_invariant(&entry);
        let cover = self.cover(region, entry, known)?;
        if self.strategy.assumed_turns > 0 {
            return self.induct(region, &cover);
        }
        let mut exits = Vec::new();
        for head in cover.heads {
            self.accept(head.findings)?;
            exits.extend(head.exits);
        }
        Ok(exits)
    }

    /// k-induction. A turn is one of the first k, or it comes k turns without a failure after a state in the cover.
    fn induct(&mut self, region: &Region, cover: &Cover) -> Progress<Vec<State>> {
        let assumed = self.strategy.assumed_turns;
        let mut entry = cover.scope.entry.clone();
        entry.constrain(cover.selects(None));
        let mut exits = self.take_turns(region, vec![entry], assumed)?.exits;
        for index in 0..cover.heads.len() {
            let start = self.start_of(cover, index)?;
            let (earlier, _) = self.tentatively(|attempt| attempt.take_turns(region, vec![start], assumed))?;
            exits.extend(self.take_turns(region, earlier.again, 1)?.exits);
        }
        Ok(exits)
    }

    fn take_turns(&mut self, region: &Region, states: Vec<State>, count: u32) -> Progress<Outcome> {
        let mut all = Outcome { exits: Vec::new(), again: states };
        for _ in 0..count {
            for mut state in std::mem::take(&mut all.again) {
                if !self.is_infeasible(&mut state) {
                    let outcome = self.explore(region, state)?;
                    all.exits.extend(outcome.exits);
                    all.again.extend(outcome.again);
                }
            }
        }
        Ok(all)
    }
}
