//! Decides whether a path condition can hold, and finds values for which it does.
//!
//! `Unsat` rests only on sound reasoning. `Sat` rests only on evaluating the constraints under the model found.

mod algebra;
mod domain;
mod effort;
mod enumerate;
#[cfg(test)]
#[path = "../../term/tests/expressions/mod.rs"]
mod expressions;
mod float_range;
mod graph;
mod order;
mod path;
mod prove;
mod query;
mod range;
mod search;
mod smt;
mod solver;
mod z3;

pub use path::Path;
pub use query::tightest;
pub use smt::horn::{Application, Clause};
pub use solver::{Answer, Solver, SolverStats, Undecided};
pub use z3::{NoSolver, describe_z3, find_z3};
