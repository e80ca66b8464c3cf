//! The answer of one run.

use crate::{Location, Property, Reason};
use beanproof_lang::JavaValue;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct Report {
    pub verdict: Verdict,
    /// What a `SAFE` rests on.
    pub assumptions: Vec<String>,
    pub stats: Stats,
}

impl Report {
    /// The answer of a run that got no further than `reason`.
    pub fn unknown(reason: Reason) -> Self {
        Self { verdict: Verdict::Unknown(vec![reason]), assumptions: Vec::new(), stats: Stats::default() }
    }
}

#[derive(Clone, Debug)]
pub enum Verdict {
    Safe(Safety),
    Violation(Violation),
    /// Holds at least one reason, the most telling one first.
    Unknown(Vec<Reason>),
}

#[derive(Clone, Debug)]
pub struct Safety {
    pub proof: Proof,
    /// The lines of the program's own classes that have `assert` statements, of which no execution reaches any. Sorted.
    pub unreached_assertions: Vec<Location>,
}

/// How every execution was covered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "by", rename_all = "snake_case")]
pub enum Proof {
    /// Each path was followed to its end.
    AllPaths,
    /// Paths were merged, and the loops and recursive methods at these lines of the program have invariants.
    Invariants { locations: Vec<Location> },
}

/// A failure that a real JVM has shown.
#[derive(Clone, Debug)]
pub struct Violation {
    pub property: Property,
    /// The binary name of the exception's class.
    pub exception: String,
    pub message: Option<String>,
    /// The innermost line of the program's own code.
    pub location: Option<Location>,
    /// The program's own frames, innermost first.
    pub frames: Vec<StackFrame>,
    /// In call order.
    pub inputs: Vec<Input>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StackFrame {
    /// `pkg.Class.method`
    pub method: String,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub struct Input {
    pub value: JavaValue,
    /// The call that asked for it.
    pub location: Option<Location>,
    /// How many calls of the same method come before that one on its line.
    pub rank_on_line: usize,
    /// What of the outside world it stands for, as in "a line from a socket". `None` for a `Verifier` call.
    pub source: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stats {
    /// Executions followed to their end.
    pub paths: u64,
    /// The most inputs that one execution took.
    pub symbolic_vars: u64,
    pub stack_overflow_traces: u64,
    pub execution_errors: Vec<Reason>,
    pub instructions: u64,
    pub replays: u64,
    /// Wall seconds by phase.
    pub seconds: BTreeMap<String, f64>,
    pub solver: SolverStats,
    /// Of beanproof and its children together.
    pub peak_memory_bytes: u64,
    /// The methods that cost precision.
    pub imprecise_methods: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SolverStats {
    pub queries: u64,
    /// Queries that reached Z3.
    pub smt_queries: u64,
    pub sat: u64,
    pub unsat: u64,
    pub unknown: u64,
}

impl std::ops::AddAssign for SolverStats {
    fn add_assign(&mut self, other: Self) {
        self.queries += other.queries;
        self.smt_queries += other.smt_queries;
        self.sat += other.sat;
        self.unsat += other.unsat;
        self.unknown += other.unknown;
    }
}
