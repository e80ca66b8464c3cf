//! One thread's part of a run: it starts a machine and a JVM, searches, and has the JVM check what `SAFE` would rest on.

use crate::checker::Checker;
use crate::evidence::Evidence;
use crate::judge::Judge;
use crate::search::{Search, Subject, Tools};
use crate::{Job, timed, unreached};
use beanproof_classes::Name;
use beanproof_contract::Stats;
use beanproof_solve::Solver;
use beanproof_vm::Machine;
use std::sync::atomic::AtomicBool;

/// The techniques that a worker uses. Each follows a few paths, to see that the program starts.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub lists_paths: bool,
    pub proves: bool,
    pub signals: &'a Signals,
    pub seed: u64,
}

/// What the workers of a run tell one another.
pub struct Signals {
    /// Turned off for the assistants once the first worker has nothing left to look for.
    pub runs_trials: AtomicBool,
    /// Whether the worker that has the proofs is still at them.
    pub is_proving: AtomicBool,
}

impl Signals {
    pub fn new(runs_trials: bool) -> Self {
        Self { runs_trials: runs_trials.into(), is_proving: true.into() }
    }
}

/// Starts assistants, and tells whether one has taken over the proofs.
pub type CallForHelp<'a> = &'a dyn Fn() -> bool;

#[derive(Default)]
pub struct Findings {
    pub evidence: Evidence,
    pub assumptions: Vec<String>,
    pub stats: Stats,
}

pub fn work(job: &Job, plan: Plan, call_for_help: Option<CallForHelp>) -> Findings {
    let judge = Judge::start(job.class_path.clone(), &job.main_class, job.budget.clone());
    let (mut evidence, mut stats) = (Evidence::default(), Stats::default());
    let mut assumptions = crate::assumptions_of(&job.class_path);
    match Machine::launch(job.class_path.clone(), &job.main_class, job.properties, Box::new(judge.clone())) {
        Ok((mut machine, start)) => {
            let mut checker = Checker::new(Solver::new(job.z3.clone(), job.budget.clone()));
            timed(&mut stats, "search", |stats| {
                let tools = Tools { budget: &job.budget, machine: &mut machine, checker: &mut checker, judge: &judge };
                Search::new(tools, Subject::Program, plan, &mut evidence, stats, start).run(call_for_help)
            });
            assumptions.extend(machine.assumptions.iter().map(|assumption| assumption.to_string()));
            check_on_jvm(job, &judge, &machine.program_classes(), &mut evidence, &mut stats);
            if evidence.is_complete() {
                evidence.unreached_assertions = timed(&mut stats, "assertions", |_| {
                    unreached::assertions(job, &evidence, &mut machine, &mut checker)
                });
            }
            checker.account(&mut stats);
        }
        Err(reason) => {
            evidence.block(reason);
            check_on_jvm(job, &judge, &[], &mut evidence, &mut stats);
        }
    }
    Findings { evidence, assumptions, stats }
}

/// `classes` are those of the program's that the executions needed.
fn check_on_jvm(job: &Job, judge: &Judge, classes: &[Name], evidence: &mut Evidence, stats: &mut Stats) {
    // A replayed violation has shown that the program starts.
    if evidence.violation.is_none() {
        // The search has linked the main class at most, which is not enough for `SAFE`.
        let refusal = evidence.linking.take().filter(Result::is_err);
        let has_time = job.budget.check().is_ok();
        evidence.linking = refusal.or_else(|| has_time.then(|| timed(stats, "link", |_| judge.link(classes))));
    }
    if evidence.is_complete()
        && let Some(reason) =
            timed(stats, "replay", |stats| evidence.samples.contradiction(judge, job.properties, stats))
    {
        stats.execution_errors.push(reason.clone());
        evidence.block(reason);
    }
}
