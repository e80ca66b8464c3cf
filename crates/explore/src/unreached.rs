//! The `assert` statements that no execution reaches. Any doubt counts as reached.
//!
//! They are told apart by file and line only, since a compiler copies the statements of a `finally` block or an
//! initializer. So a line is named only if nothing on it is reached.

use crate::Job;
use crate::checker::Checker;
use crate::evidence::Evidence;
use beanproof_contract::{Budget, Location};
use beanproof_solve::Answer;
use beanproof_vm::{Arrival, Machine};
use std::collections::BTreeSet;
use std::mem::take;

/// What the solver may spend on showing that paths to assertions cannot be taken: about a tenth of a second.
const MOST_WORK: u64 = 10_000_000;

/// `evidence` must be complete.
pub fn assertions(job: &Job, evidence: &Evidence, machine: &mut Machine, checker: &mut Checker) -> BTreeSet<Location> {
    let mut unreached = own_assertions(job);
    let (of_paths, of_proof) = (take(&mut machine.arrivals_of_paths), take(&mut machine.arrivals_of_proof));
    let mut arrivals = of_paths.into_sorted();
    if !evidence.is_listed() {
        // The proof covers every execution, and the paths only save questions.
        arrivals.retain(|arrival| arrival.unchecked.is_none());
        arrivals.extend(of_proof.into_sorted());
    }
    arrivals.sort_by_key(|arrival| arrival.unchecked.as_ref().map(Vec::len));
    let work_limit = checker.work + MOST_WORK;
    for mut arrival in arrivals {
        if unreached.contains(&arrival.location) && !is_refuted(&mut arrival, checker, work_limit, &job.budget) {
            unreached.remove(&arrival.location);
        }
    }
    unreached
}

/// A class whose code cannot be decoded has never run, or the verdict would not be `SAFE`, and adds nothing.
fn own_assertions(job: &Job) -> BTreeSet<Location> {
    let mut locations = BTreeSet::new();
    for name in job.asserting_classes.iter().take_while(|_| job.budget.check().is_ok()) {
        let Ok(Some((class, _))) = job.class_path.load(name) else { continue };
        let lines = class.assertion_lines().unwrap_or_default();
        locations.extend(lines.into_iter().map(|line| Location { file: class.source_path(), line }));
    }
    locations
}

fn is_refuted(arrival: &mut Arrival, checker: &mut Checker, work_limit: u64, budget: &Budget) -> bool {
    let is_infeasible =
        |path| checker.work < work_limit && budget.check().is_ok() && checker.check(path, 0) == Answer::Unsat;
    arrival.unchecked.as_mut().is_some_and(|paths| paths.iter_mut().all(is_infeasible))
}
