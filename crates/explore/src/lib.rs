//! Searches a program's executions and turns the evidence into a verdict. Knows nothing of opcodes or files.

mod check;
mod checker;
mod cross_check;
mod evidence;
mod frontier;
mod judge;
mod leads;
mod prove;
mod search;
mod team;
mod trials;
mod unreached;
mod worker;

pub use check::{Discovery, Example, Session, Settings};

use beanproof_classes::{ClassPath, Name};
use beanproof_contract::{Budget, Properties, Report, Stats};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;
use worker::Findings;

/// The one phase that overlaps others.
const SOLVE: &str = "solve";

/// One program to verify.
pub struct Job {
    pub class_path: Arc<ClassPath>,
    /// An internal name.
    pub main_class: Name,
    /// The program's own classes that may have `assert` statements.
    pub asserting_classes: Vec<Name>,
    pub properties: Properties,
    pub z3: PathBuf,
    pub jobs: usize,
    /// Turns off path listing and trials, so that only a proof can give `SAFE`. It is for testing the prover.
    pub proofs_only: bool,
    pub budget: Arc<Budget>,
}

pub fn verify(job: &Job) -> Report {
    let Findings { evidence, assumptions, stats } = team::run(job);
    Report { verdict: evidence.verdict(), assumptions, stats }
}

/// What every result on this class path rests on.
fn assumptions_of(class_path: &ClassPath) -> Vec<String> {
    let stubs = class_path
        .stubs()
        .iter()
        .map(|stub| format!("{stub} is a stub: it returns any value, and has no other effect"));
    [class_path.jdk().description()].into_iter().chain(stubs).collect()
}

/// Adds the time that `work` takes to a phase, less the time that it adds to other phases.
fn timed<T>(stats: &mut Stats, phase: &str, work: impl FnOnce(&mut Stats) -> T) -> T {
    let total =
        |stats: &Stats| stats.seconds.iter().filter(|(phase, _)| *phase != SOLVE).map(|(_, time)| time).sum::<f64>();
    let (start, before) = (Instant::now(), total(stats));
    let result = work(stats);
    let own = start.elapsed().as_secs_f64() - (total(stats) - before);
    *stats.seconds.entry(phase.into()).or_default() += own;
    result
}
