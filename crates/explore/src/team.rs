//! Spreads a run over the cores that it is given.
//!
//! One worker starts with every technique, since most runs are over before a second could help. If the run goes on, it
//! hands the proofs to an assistant, and further assistants run trials. Each worker has a machine, a solver and a JVM of
//! its own, and the first answer ends the run.

use crate::Job;
use crate::evidence::Evidence;
use crate::worker::{Findings, Plan, Signals, work};
use std::cell::RefCell;
use std::sync::atomic::Ordering::Relaxed;

/// Each assistant may start a JVM and a solver, so memory limits how many are useful.
const MOST_ASSISTANTS: usize = 3;
/// Proofs recurse once for each nested loop and call.
const STACK_BYTES: usize = 64 << 20;

pub fn run(job: &Job) -> Findings {
    let finish = |findings: Findings| {
        if findings.evidence.is_conclusive() {
            job.budget.end_early();
        }
        findings
    };
    let signals = &Signals::new(!job.proofs_only);
    std::thread::scope(|scope| {
        let assistants = RefCell::new(Vec::new());
        let call_for_help = || {
            for seed in 1..job.jobs.min(MOST_ASSISTANTS + 1) as u64 {
                let plan = Plan { lists_paths: false, proves: seed == 1, signals, seed };
                let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
                assistants.borrow_mut().extend(thread.spawn_scoped(scope, move || finish(work(job, plan, None))));
            }
            !assistants.borrow().is_empty()
        };
        let plan = Plan { lists_paths: !job.proofs_only, proves: true, signals, seed: 0 };
        let mut lead = finish(work(job, plan, (!job.proofs_only).then_some(&call_for_help)));
        signals.runs_trials.store(false, Relaxed);
        if !lead.evidence.is_provable() {
            job.budget.end_early();
        }
        for assistant in assistants.take() {
            lead.add(assistant.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        lead
    })
}

impl Findings {
    fn add(&mut self, assistant: Self) {
        self.stats.instructions += assistant.stats.instructions;
        self.stats.replays += assistant.stats.replays;
        self.stats.solver += assistant.stats.solver;
        if takes_over(&self.evidence, &assistant.evidence) {
            // Both lists are true, and the worker that came second had to cut its own short.
            let known = std::mem::replace(&mut self.evidence, assistant.evidence).unreached_assertions;
            self.evidence.unreached_assertions.extend(known);
            self.assumptions = assistant.assumptions;
        } else if self.evidence.is_blocked() {
            assistant.evidence.obstacle().into_iter().for_each(|reason| self.evidence.block(reason.clone()));
        }
    }
}

/// An assistant's proof counts only if nothing that the lead met rules out `SAFE`.
fn takes_over(lead: &Evidence, assistant: &Evidence) -> bool {
    lead.violation.is_none() && (assistant.violation.is_some() || assistant.is_complete() && lead.is_provable())
}
