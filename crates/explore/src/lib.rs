//! Searches a program's executions and turns the evidence into a verdict. Knows nothing of opcodes or files.

mod cross_check;
mod checker;
mod evidence;
mod frontier;
mod judge;
mod leads;
mod prove;
mod search;
mod trials;

use beanproof_classes::{ClassPath, Name};
use beanproof_contract::{Budget, Properties, Report, Stats};
use beanproof_vm::Machine;
use evidence::Evidence;
use judge::Judge;
use search::Search;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

/// One program to verify.
pub struct Job {
    pub class_path: Arc<ClassPath>,
    /// An internal name.
    pub main_class: Name,
    pub properties: Properties,
    pub z3: PathBuf,
    pub jobs: usize,
    pub budget: Arc<Budget>,
}

pub fn verify(job: &Job) -> Report {
    let judge = Judge::start(job);
    let mut stats = Stats::default();
    let mut evidence = Evidence::default();
    let mut assumptions = vec![job.class_path.jdk().description()];
    let mut classes = Vec::new();
    match Machine::launch(job.class_path.clone(), &job.main_class, job.properties, Box::new(judge.clone())) {
        Ok((mut machine, start)) => {
            timed(&mut stats, "search", |stats| {
                Search::new(job, &mut machine, &judge, &mut evidence, stats, start).run()
            });
            assumptions.extend(machine.assumptions.iter().map(|assumption| assumption.to_string()));
            classes = machine.program_classes();
        }
        Err(reason) => evidence.block(reason),
    }
    // A replayed violation has shown that the program starts.
    if evidence.violation.is_none() {
        // The search has linked the main class at most, which is not enough for `SAFE`.
        let refusal = evidence.linking.take().filter(Result::is_err);
        let has_time = job.budget.check().is_ok();
        evidence.linking = refusal.or_else(|| has_time.then(|| timed(&mut stats, "link", |_| judge.link(&classes))));
    }
    if evidence.is_complete()
        && let Some(reason) =
            timed(&mut stats, "replay", |stats| evidence.samples.contradiction(&judge, job.properties, stats))
    {
        stats.execution_errors.push(reason.clone());
        evidence.block(reason);
    }
    Report { verdict: evidence.verdict(), assumptions, stats }
}

/// Adds the time that `work` takes to a phase, less the time that it adds to other phases.
fn timed<T>(stats: &mut Stats, phase: &str, work: impl FnOnce(&mut Stats) -> T) -> T {
    let total = |stats: &Stats| stats.seconds.values().sum::<f64>();
    let (start, before) = (Instant::now(), total(stats));
    let result = work(stats);
    let own = start.elapsed().as_secs_f64() - (total(stats) - before);
    *stats.seconds.entry(phase.into()).or_default() += own;
    result
}
