//! The solver as the interpreter uses it.

#[path = "../../../term/tests/expressions/mod.rs"]
mod expressions;
mod faults;
mod floats;
mod horn;
mod integers;
mod soundness;
mod strings;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use beanproof_contract::Budget;
use beanproof_solve::{Answer, Path, Solver, find_z3};
use beanproof_term::{Model, Term};

fn solver_with(z3: impl Into<PathBuf>) -> Solver {
    Solver::new(z3.into(), Arc::new(Budget::until(Instant::now() + Duration::from_secs(600))))
}

fn solver() -> Solver {
    solver_with(find_z3().unwrap())
}

fn path_of(conditions: &[Term]) -> Path {
    let mut path = Path::default();
    conditions.iter().for_each(|&condition| path.assume(condition));
    path
}

/// Raises the effort until there is an answer.
#[track_caller]
fn decide(conditions: &[Term]) -> Option<Model> {
    let (mut solver, mut path) = (solver(), path_of(conditions));
    for effort in 0..=5 {
        if !matches!(solver.check(&mut path, effort), Answer::Unknown(_)) {
            return path.witness().cloned();
        }
    }
    panic!("undecided: {conditions:?}");
}

#[track_caller]
fn solved(conditions: &[Term]) -> Model {
    let model = decide(conditions).expect("the conditions can hold");
    assert!(conditions.iter().all(|&condition| model.eval(condition).is_true()));
    model
}

#[track_caller]
fn refuted(conditions: &[Term]) {
    assert!(decide(conditions).is_none(), "{conditions:?}");
}
