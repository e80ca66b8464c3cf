//! A solver that is missing, dies, hangs or talks nonsense gives `Unknown`, and leaves no process behind.

use std::fs;
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use beanproof_contract::Budget;
use beanproof_lang::Primitive;
use beanproof_solve::{Answer, Path, Solver, Undecided};
use beanproof_term::Term;
use tempfile::TempDir;

use crate::{path_of, solver_with};

/// A contradiction that only Z3 sees.
fn contradiction() -> Path {
    let [x, y] = [0, 1].map(|id| Term::variable(id, Primitive::Int));
    let cells = Term::sequence_variable(0, Primitive::Int);
    path_of(&[x.less_eq(y), y.less_eq(x), cells.select(x).less(cells.select(y))])
}

/// A stand-in for Z3 that runs `reaction` when it is asked a question, and gives 0 for every value.
fn fake(reaction: &str) -> (TempDir, Solver) {
    let folder = tempfile::tempdir().unwrap();
    let (source, script) = (folder.path().join("source"), folder.path().join("fake z3"));
    let text = format!(
        "#!/bin/sh\necho $$ > \"$0.pid\"\nwhile read -r line; do case $line in\n\
         *rlimit*check-sat*) echo '(:rlimit 0)'; {reaction};;\n*rlimit*) echo '(:rlimit 9)'; echo '<end>';;\n\
         *'(eval '*) echo 0;;\n*'(echo '*) echo '<end>';;\nesac; done\n"
    );
    fs::write(&source, text).unwrap();
    // A file that this process has written cannot be run while another test's fork still holds it open.
    assert!(Command::new("install").args([&source, &script]).status().unwrap().success());
    (folder, solver_with(script))
}

#[test]
fn a_missing_solver_is_named() {
    let Answer::Unknown(why) = solver_with("no-such-z3").check(&mut contradiction(), 2) else {
        panic!("it was decided")
    };
    assert!(why.to_string().contains("no-such-z3"), "{why}");
}

#[test]
fn a_solver_that_dies_is_started_again() {
    let (_folder, mut solver) = fake("if [ -e \"$0.died\" ]; then echo unsat; else : > \"$0.died\"; exit 1; fi");
    assert_eq!(solver.check(&mut contradiction(), 3), Answer::Unsat);
    assert_eq!(solver.stats().z3_starts, 2);
    let (_folder, mut solver) = fake("exit 1");
    assert!(matches!(solver.check(&mut contradiction(), 3), Answer::Unknown(Undecided::Died(_))));
}

#[test]
fn a_solver_that_hangs_is_killed() {
    let (folder, mut solver) = fake("exec sleep 600");
    assert_eq!(solver.check(&mut contradiction(), 0), Answer::Unknown(Undecided::Overran));
    let id = fs::read_to_string(folder.path().join("fake z3.pid")).unwrap();
    assert!(!std::path::Path::new("/proc").join(id.trim()).exists());
}

#[test]
fn errors_and_wrong_models_are_not_believed() {
    for reaction in ["echo '(error \"unknown constant\")'; echo unsat", "echo sat", "echo unknown", "echo maybe"] {
        let (_folder, mut solver) = fake(reaction);
        let mut path = contradiction();
        assert!(matches!(solver.check(&mut path, 2), Answer::Unknown(_)), "{reaction}");
        assert!(path.witness().is_none());
    }
}

#[test]
fn a_hard_slice_is_paid_for_once_and_hides_no_easy_contradiction() {
    let (_folder, mut solver) = fake("echo unknown");
    let mut path = contradiction();
    assert_eq!(solver.check(&mut path, 2), Answer::Unknown(Undecided::GaveUp));
    let calls = solver.stats().z3_calls;
    let x = Term::variable(0, Primitive::Int);
    path.assume(Term::int(5).less(x));
    assert_eq!(solver.check(&mut path, 2), Answer::Unknown(Undecided::GaveUp));
    assert_eq!(solver.check(&mut contradiction(), 1), Answer::Unknown(Undecided::GaveUp));
    path.assume(x.arith(beanproof_lang::Arith::Div, Term::int(2)).less(Term::int(1)));
    assert_eq!(solver.check(&mut path, 0), Answer::Unsat);
    assert_eq!(solver.stats().z3_calls, calls);
}

#[test]
fn a_spent_budget_starts_no_solver() {
    let mut solver = Solver::new("no-such-z3".into(), Arc::new(Budget::until(Instant::now())));
    assert_eq!(solver.check(&mut contradiction(), 9), Answer::Unknown(Undecided::GaveUp));
    assert_eq!(solver.stats().z3_starts, 0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_solver_that_is_never_dropped_dies_with_its_thread() {
    let owner = std::thread::spawn(|| {
        let (folder, mut solver) = fake("echo unsat");
        assert_eq!(solver.check(&mut contradiction(), 3), Answer::Unsat);
        std::mem::forget(solver);
        fs::read_to_string(folder.path().join("fake z3.pid")).unwrap()
    });
    let id: i32 = owner.join().unwrap().trim().parse().unwrap();
    let is_dead = |_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        fs::read_to_string(format!("/proc/{id}/status")).unwrap().contains("zombie")
    };
    assert!((0..3000).any(is_dead));
}
