//! The chain of methods that decides a path, cheapest first.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use beanproof_contract::Budget;
use beanproof_term::{Model, Term};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::effort::Effort;
use crate::enumerate::Enumerator;
use crate::graph::{assign, is_input};
use crate::path::Path;
use crate::prove::{self, Tactic};
use crate::query::{Query, is_sequence};
use crate::search::{Search, plainest};
use crate::smt::Smt;
use crate::smt::horn::Clause;
use crate::{algebra, order};

/// The cache is emptied when its keys hold this many terms.
const CACHE_CAPACITY: usize = 1 << 22;
/// A path with more unsolved conditions than this is not tested for a lucky witness.
const FEW_HARD: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Sat,
    Unsat,
    Unknown(Undecided),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Undecided {
    #[error("the solver gave up")]
    GaveUp,
    #[error("the solver overran its time and was stopped")]
    Overran,
    #[error("the solver died: {0}")]
    Died(String),
}

/// Counts since the solver was made. A query is one slice of a path.
#[derive(Clone, Copy, Debug, Default)]
pub struct SolverStats {
    pub queries: u64,
    /// Ranges, the order of terms, and algebra.
    pub by_ranges: u64,
    pub by_cache: u64,
    pub by_search: u64,
    pub by_enumeration: u64,
    pub by_cases: u64,
    pub by_z3: u64,
    pub undecided: u64,
    pub z3_starts: u64,
    pub z3_calls: u64,
    pub z3_time: Duration,
    /// All the time in [`Solver::check`], Z3's included.
    pub time: Duration,
}

#[derive(Clone)]
pub(crate) enum Outcome {
    Sat(Model),
    Unsat,
    Unknown(Undecided),
}

pub struct Solver {
    budget: Arc<Budget>,
    smt: Smt,
    enumerator: Enumerator,
    /// Each slice's outcome, and the effort that gave it.
    cache: FxHashMap<Vec<Term>, (Outcome, u32)>,
    cached_terms: usize,
    stats: SolverStats,
}

impl Solver {
    /// Z3 is started when it is first needed.
    pub fn new(z3: PathBuf, budget: Arc<Budget>) -> Self {
        let (enumerator, cache, stats) = Default::default();
        Self { smt: Smt::new(z3, budget.clone()), budget, enumerator, cache, cached_terms: 0, stats }
    }

    pub fn stats(&self) -> SolverStats {
        SolverStats { z3_starts: self.smt.starts, z3_calls: self.smt.calls, z3_time: self.smt.time, ..self.stats }
    }

    /// Decides the path. On `Sat` it has a witness.
    ///
    /// Conditions on which an earlier call failed at this effort or more are left out, so only `Unsat` or luck can
    /// come of trying again.
    pub fn check(&mut self, path: &mut Path, effort: u32) -> Answer {
        if path.witness().is_some() {
            return Answer::Sat;
        }
        let start = Instant::now();
        if path.failure.as_ref().is_some_and(|(tried, _)| *tried < effort) {
            path.failure = None;
            std::mem::take(&mut path.hard).keys().for_each(|&subject| path.pending.push_front_mut(subject));
        }
        self.settle_pending(path, Effort { level: effort, deadline: self.budget.deadline() });
        if path.hard.size() <= FEW_HARD && path.hard.keys().all(|&subject| path.is_met(subject)) {
            (path.hard, path.failure) = Default::default();
        }
        self.stats.time += start.elapsed();
        match &path.failure {
            _ if path.refuted.is_some() => Answer::Unsat,
            Some((_, why)) => Answer::Unknown(why.clone()),
            None => Answer::Sat,
        }
    }

    /// Guesses, for each predicate of some Horn clauses, facts about its `parameters` that make the clauses true.
    pub fn guess_predicates(
        &mut self,
        parameters: &[Vec<Term>],
        clauses: &[Clause],
        effort: u32,
    ) -> Result<Option<Vec<Vec<Term>>>, Undecided> {
        let start = Instant::now();
        let facts =
            self.smt.solve_clauses(parameters, clauses, Effort { level: effort, deadline: self.budget.deadline() });
        self.stats.time += start.elapsed();
        facts
    }

    fn settle_pending(&mut self, path: &mut Path, effort: Effort) {
        let pending = std::mem::take(&mut path.pending);
        let mut open: FxHashSet<Term> = pending.iter().copied().collect();
        for &subject in &pending {
            if path.refuted.is_some() || !open.contains(&subject) || path.is_met(subject) {
                continue;
            }
            let is_fixed = |input: Term| {
                input.sort().is_integer()
                    && path.domains.get(&input).is_some_and(|domain| domain.bounds.single().is_some())
                    && path.is_met(input)
            };
            let mut slice = path.graph.component(subject, is_fixed);
            slice.retain(|term| is_input(*term) || open.contains(term) || !path.hard.contains_key(term));
            let settled: Vec<_> = slice.iter().copied().filter(|term| open.remove(term)).collect();
            match self.solve_slice(path, &slice, effort) {
                Outcome::Sat(solution) => {
                    for input in slice.into_iter().filter(|&term| is_input(term)) {
                        if is_sequence(input) {
                            path.model.copy(input, &solution);
                        } else {
                            assign(&mut path.model, input, solution.eval(input));
                        }
                    }
                }
                Outcome::Unsat => path.refuted = Some(Term::bool(false)),
                Outcome::Unknown(why) => {
                    self.stats.undecided += 1;
                    settled.into_iter().for_each(|subject| path.hard.insert_mut(subject, ()));
                    let tried = path.failure.as_ref().map_or(0, |(tried, _)| *tried);
                    path.failure = Some((effort.level.max(tried), why));
                }
            }
        }
    }

    fn solve_slice(&mut self, path: &Path, slice: &[Term], effort: Effort) -> Outcome {
        self.stats.queries += 1;
        if let [input] = *slice
            && let Some(domain) = path.domains.get(&input).filter(|_| is_input(input))
        {
            self.stats.by_ranges += 1;
            let mut model = Model::default();
            assign(&mut model, input, plainest(input, domain));
            return Outcome::Sat(model);
        }
        let constrained = slice.iter().filter_map(|&term| Some(path.domains.get(&term)?.conditions(term)));
        let mut conditions: Vec<_> = constrained.flatten().collect();
        conditions.sort_unstable();
        match self.cache.get(&conditions) {
            Some((Outcome::Unknown(_), tried)) if *tried < effort.level => {}
            Some((outcome, _)) => {
                self.stats.by_cache += u64::from(!matches!(outcome, Outcome::Unknown(_)));
                return outcome.clone();
            }
            None => {}
        }
        let outcome = match self.solve(&conditions, &path.model, effort) {
            // The query was simplified, so its solution is tested against the conditions as they were given.
            Outcome::Sat(model) if !conditions.iter().all(|&condition| model.satisfies(condition)) => {
                Outcome::Unknown(Undecided::GaveUp)
            }
            outcome => outcome,
        };
        self.cached_terms += conditions.len() + 16;
        if self.cached_terms > CACHE_CAPACITY {
            (self.cache, self.cached_terms) = Default::default();
        }
        self.cache.insert(conditions, (outcome.clone(), effort.level));
        outcome
    }

    fn solve(&mut self, conditions: &[Term], start: &Model, effort: Effort) -> Outcome {
        let Some(mut query) = Query::new(conditions).filter(|query| !order::is_cyclic(query)) else {
            self.stats.by_ranges += 1;
            return Outcome::Unsat;
        };
        let stats = &mut self.stats;
        if let Some(model) = Search::new(&query, start, effort).repair_briefly() {
            return counted(&mut stats.by_search, Outcome::Sat(model));
        }
        if algebra::is_contradictory(&query) {
            return counted(&mut stats.by_ranges, Outcome::Unsat);
        }
        if self.budget.check().is_err() {
            return Outcome::Unknown(Undecided::GaveUp);
        }
        if let Some(outcome) = self.enumerator.decide(&query) {
            return counted(&mut stats.by_enumeration, outcome);
        }
        if self.enumerator.narrow(&mut query).is_none() {
            return counted(&mut stats.by_enumeration, Outcome::Unsat);
        }
        let mut search = Search::new(&query, start, effort);
        if let Some(model) = (!query.arguments.is_empty()).then(|| search.repair_briefly()).flatten() {
            return counted(&mut stats.by_search, Outcome::Sat(model));
        }
        if let Some(outcome) = prove::decide(&query, start, Tactic::Relations, effort) {
            return counted(&mut stats.by_cases, outcome);
        }
        if let Some(model) = search.repair() {
            return counted(&mut stats.by_search, Outcome::Sat(model));
        }
        if let Some(outcome) = prove::decide(&query, start, Tactic::Bisection, effort) {
            return counted(&mut stats.by_cases, outcome);
        }
        if let Some(model) = (query.has_floats() || effort.level > 0).then(|| search.descend()).flatten() {
            return counted(&mut stats.by_search, Outcome::Sat(model));
        }
        let outcome = self.smt.decide(&query, &mut self.enumerator, &mut search, effort);
        self.stats.by_z3 += u64::from(!matches!(outcome, Outcome::Unknown(_)));
        outcome
    }
}

fn counted(count: &mut u64, outcome: Outcome) -> Outcome {
    *count += 1;
    outcome
}
