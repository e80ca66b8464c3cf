//! The states that wait for a turn, and whose turn is next.
//!
//! Forks are grouped by the decision that made them, and the groups take turns, so a loop that forks without end holds
//! one place in the queue however many states it has. A side of a decision that no state has taken goes first.

use beanproof_vm::{Fork, Site, State};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// Past this many forks, each group gives its newest one, which finishes paths instead of widening the search.
const CROWDED: usize = 20_000;

#[derive(Default)]
pub struct Frontier {
    groups: FxHashMap<Site, Group>,
    /// The sites with waiting forks: those in the JDK, and those in the program.
    queues: [VecDeque<Site>; 2],
    taken: FxHashSet<Site>,
    forks: usize,
    turns: usize,
    /// States whose turn ended before their path did.
    unfinished: VecDeque<State>,
    /// How much more work the unfinished states have had than the forks.
    unfinished_lead: i64,
}

#[derive(Default)]
struct Group {
    states: VecDeque<State>,
    turns: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Fork,
    Unfinished,
}

impl Frontier {
    pub fn len(&self) -> usize {
        self.forks + self.unfinished.len()
    }

    pub fn add_fork(&mut self, Fork { state, site }: Fork) {
        self.taken.insert(site.opposite());
        let group = self.groups.entry(site).or_default();
        if group.states.is_empty() {
            let queue = &mut self.queues[usize::from(site.in_program)];
            if self.taken.insert(site) { queue.push_front(site) } else { queue.push_back(site) }
        }
        group.states.push_back(state);
        self.forks += 1;
    }

    pub fn add_unfinished(&mut self, state: State) {
        self.unfinished.push_back(state);
    }

    /// Drops every other state, so that each group keeps both old and new ones.
    pub fn halve(&mut self) {
        let mut keeps = true;
        let mut alternate = |_: &State| {
            keeps = !keeps;
            keeps
        };
        self.unfinished.retain(&mut alternate);
        self.groups.values_mut().for_each(|group| group.states.retain(&mut alternate));
        self.queues.iter_mut().for_each(|queue| queue.retain(|site| !self.groups[site].states.is_empty()));
        self.forks = self.groups.values().map(|group| group.states.len()).sum();
    }

    /// Records the work of a turn, so that forks and unfinished states get equal shares.
    pub fn charge(&mut self, source: Source, work: u64) {
        self.unfinished_lead = match source {
            _ if self.forks == 0 || self.unfinished.is_empty() => 0,
            Source::Unfinished => self.unfinished_lead + work as i64,
            Source::Fork => self.unfinished_lead - work as i64,
        };
    }

    pub fn next(&mut self) -> Option<(State, Source)> {
        if (self.forks == 0 || self.unfinished_lead <= 0)
            && let Some(state) = self.unfinished.pop_front()
        {
            return Some((state, Source::Unfinished));
        }
        self.next_fork().map(|state| (state, Source::Fork))
    }

    fn next_fork(&mut self) -> Option<State> {
        self.turns += 1;
        let preferred = self.turns % 2;
        let queue = &mut self.queues[if self.queues[preferred].is_empty() { 1 - preferred } else { preferred }];
        let site = queue.pop_front()?;
        let group = self.groups.get_mut(&site)?;
        group.turns += 1;
        let oldest_every = if self.forks > CROWDED { 16 } else { 2 };
        let state = if group.turns % oldest_every == 1 { group.states.pop_front() } else { group.states.pop_back() };
        if !group.states.is_empty() {
            queue.push_back(site);
        }
        self.forks -= 1;
        state
    }
}
