//! The branches that calls take in the classes of the inputs.

use super::Ending;
use crate::link::Origin;
use crate::machine::Machine;
use crate::state::State;
use crate::stop::Event;
use crate::trial::{InputFeed, Trial};
use beanproof_calls::Branch;
use beanproof_classes::Pc;
use beanproof_contract::Location;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// A test that allocates more would strain the JVM that runs all the others.
const MOST_CELLS: usize = 1 << 21;

/// A jump, also to a handler. One from an instruction to itself stands for entering the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Edge {
    class: usize,
    method: usize,
    from: Pc,
    to: Pc,
}

pub struct Coverage {
    /// Under a general plan, every edge that a state has taken, feasible or not.
    possible: Option<FxHashSet<Edge>>,
    /// The best ending among the accepted recordings that have the edge.
    best: FxHashMap<Edge, Ending>,
    trace: Option<Trace>,
}

#[derive(Default)]
struct Trace {
    edges: FxHashSet<Edge>,
    /// With the id of the class.
    lines: FxHashSet<(usize, u32)>,
}

/// One concrete call.
pub struct Recording {
    pub event: Event,
    pub state: State,
    pub ending: Option<Ending>,
    /// Whether a plain JVM would do the same each time, and with ease.
    pub is_repeatable: bool,
    trace: Trace,
}

impl Recording {
    pub fn has(&self, edge: &Edge) -> bool {
        self.trace.edges.contains(edge)
    }
}

impl Coverage {
    pub fn new(is_general: bool) -> Self {
        Self { possible: is_general.then(FxHashSet::default), best: FxHashMap::default(), trace: None }
    }

    pub fn is_recording(&self) -> bool {
        self.trace.is_some()
    }
}

impl Machine {
    #[inline(always)]
    pub(crate) fn note_jump(&mut self, to: Pc) {
        if self.coverage.is_some() && self.state.stack.top.method.class.origin == Origin::Program {
            let top = &self.state.stack.top;
            self.note_edge(Edge { class: top.method.class.id, method: top.method.index, from: top.pc, to });
        }
    }

    pub(super) fn note_entry(&mut self) {
        if let Some(target) = self.checking.as_ref().and_then(|checking| checking.target) {
            self.note_edge(Edge { class: target.class.id, method: target.index, from: 0, to: 0 });
        }
    }

    #[inline(never)]
    fn note_edge(&mut self, edge: Edge) {
        let is_input = |machine: &Self| machine.is_input(edge.class);
        let Some(coverage) = &mut self.coverage else { return };
        coverage.possible.iter_mut().for_each(|possible| _ = possible.insert(edge));
        coverage.trace.iter_mut().for_each(|trace| _ = trace.edges.insert(edge));
        let novel_from = match coverage.best.get(&edge) {
            Some(Ending::Returned) => return,
            Some(Ending::Threw) => Ending::Returned,
            None => Ending::Threw,
        };
        if self.state.entered_main
            && self.state.call.novel_from.is_none_or(|known| novel_from < known)
            && is_input(self)
        {
            self.state.call.novel_from = Some(novel_from);
        }
    }

    fn is_input(&self, class: usize) -> bool {
        self.checking.as_ref().is_some_and(|checking| checking.catalog.is_input(&self.loader.classes()[class].name))
    }

    pub(crate) fn interpret_recording(&mut self) -> Event {
        while self.fuel > 0 {
            let top = &self.state.stack.top;
            if let Some(trace) = self.coverage.as_mut().and_then(|coverage| coverage.trace.as_mut())
                && top.method.class.origin == Origin::Program
            {
                trace.lines.insert((top.method.class.id, top.line()));
            }
            if let Some(event) = self.interpret_one() {
                return event;
            }
        }
        Event::Paused
    }

    /// Runs a trial, and notes all that it reaches.
    pub fn record(&mut self, start: &State, feed: InputFeed, fuel: u32) -> Recording {
        self.coverage.iter_mut().for_each(|coverage| coverage.trace = Some(Trace::default()));
        let Trial { event, state, has_gaps, .. } = self.run_trial(start, feed, fuel);
        let trace = self.coverage.as_mut().and_then(|coverage| coverage.trace.take()).unwrap_or_default();
        let is_small = state.heap.allocated_cells() < start.heap.allocated_cells() + MOST_CELLS
            && state.heap.unlisted_cells.is_none();
        let is_repeatable = !has_gaps && state.first_world_choice().is_none() && !state.overflowed() && is_small;
        let ending = state.call.ending.filter(|_| matches!(event, Event::Finished));
        Recording { event, state, ending, is_repeatable, trace }
    }

    /// The edges for which `recording` is better than all that were accepted.
    pub fn news_in(&self, recording: &Recording) -> Vec<Edge> {
        let best = |edge: &Edge| self.coverage.as_ref().and_then(|coverage| coverage.best.get(edge)).copied();
        let is_news = |edge: &&Edge| best(edge) < recording.ending && self.is_input(edge.class);
        recording.trace.edges.iter().filter(is_news).copied().collect()
    }

    /// From now on, no execution is novel for what `recording` covers.
    pub fn accept(&mut self, recording: &Recording) {
        if let Some((coverage, ending)) = self.coverage.as_mut().zip(recording.ending) {
            for &edge in &recording.trace.edges {
                coverage.best.entry(edge).and_modify(|best| *best = ending.max(*best)).or_insert(ending);
            }
        }
    }

    fn branches(&self, edges: impl Iterator<Item = Edge>) -> BTreeSet<Branch> {
        let branch = |Edge { class, method, from, to }| Branch {
            class: self.loader.classes()[class].name.clone(),
            method,
            from,
            to,
        };
        edges.filter(|edge| self.is_input(edge.class)).map(branch).collect()
    }

    pub fn branches_in(&self, recording: &Recording) -> BTreeSet<Branch> {
        self.branches(recording.trace.edges.iter().copied())
    }

    pub fn lines_in(&self, recording: &Recording) -> impl Iterator<Item = Location> {
        let lines = recording.trace.lines.iter().filter(|(class, _)| self.is_input(*class));
        lines.map(|&(class, line)| Location { file: self.loader.classes()[class].file.source_path(), line })
    }

    /// All that a state has taken under the general plan that was started last.
    pub fn possible_branches(&self) -> BTreeSet<Branch> {
        self.branches(self.coverage.iter().flat_map(|coverage| coverage.possible.iter().flatten().copied()))
    }
}
