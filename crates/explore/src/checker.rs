//! The solver, with a count of what it costs.

use crate::SOLVE;
use beanproof_contract::{SolverStats, Stats};
use beanproof_solve::{Answer, Clause, Path, Solver, Undecided};
use beanproof_term::{Term, meter};
use std::time::Duration;

/// Work is counted in instructions and not in time, so that a run repeats.
const QUERY_WORK: u64 = 1_000;
const SMT_QUERY_WORK: u64 = 300_000;
/// What a query that the solver gives up on at the lowest effort costs. Each further effort costs four times as much.
const UNDECIDED_WORK: u64 = 3_000_000;

/// Work that takes longer than this on the [`meter`] for each unit has been misjudged. An instruction takes about a tenth of it.
const SLOWEST_UNIT: Duration = Duration::from_nanos(25);

/// What the work since the meter read `start` counts as at least, so that one slow activity cannot starve the others.
pub fn least_work(start: Duration) -> u64 {
    ((meter::now() - start).as_nanos() / SLOWEST_UNIT.as_nanos()) as u64
}

/// The time after which work that counts as `work` is twice as slow as that.
pub fn longest_time(work: u64) -> Duration {
    SLOWEST_UNIT * u32::try_from(work).unwrap_or(u32::MAX) * 2
}

pub struct Checker {
    solver: Solver,
    counts: SolverStats,
    accounted: Duration,
    pub work: u64,
}

impl Checker {
    pub fn new(solver: Solver) -> Self {
        Self { solver, counts: SolverStats::default(), accounted: Duration::ZERO, work: 0 }
    }

    pub fn check(&mut self, path: &mut Path, effort: u32) -> Answer {
        if path.witness().is_some() {
            return Answer::Sat;
        }
        let (before, start) = (self.solver.stats(), meter::now());
        let answer = self.solver.check(path, effort);
        let after = self.solver.stats();
        let (slices, smt_queries) = (after.queries - before.queries, after.z3_calls - before.z3_calls);
        self.counts.queries += 1;
        self.counts.smt_queries += smt_queries;
        *match answer {
            Answer::Sat => &mut self.counts.sat,
            Answer::Unsat => &mut self.counts.unsat,
            Answer::Unknown(_) => &mut self.counts.unknown,
        } += 1;
        let estimate = match answer {
            Answer::Unknown(_) if smt_queries > 0 => UNDECIDED_WORK << (2 * effort),
            _ => QUERY_WORK * slices.max(1) + SMT_QUERY_WORK * smt_queries,
        };
        self.work += estimate.max(least_work(start));
        answer
    }

    /// See [`Solver::guess_predicates`].
    pub fn guess_predicates(
        &mut self,
        parameters: &[Vec<Term>],
        clauses: &[Clause],
        effort: u32,
    ) -> Result<Option<Vec<Vec<Term>>>, Undecided> {
        let start = meter::now();
        let facts = self.solver.guess_predicates(parameters, clauses, effort);
        self.counts.smt_queries += 1;
        self.work += UNDECIDED_WORK.max(least_work(start));
        facts
    }

    /// Moves what was spent since the last call into `stats`.
    pub fn account(&mut self, stats: &mut Stats) {
        stats.solver = std::mem::take(&mut self.counts);
        stats.seconds.insert(SOLVE.into(), (self.time() - self.accounted).as_secs_f64());
        self.accounted = self.time();
    }

    fn time(&self) -> Duration {
        self.solver.stats().time
    }
}
