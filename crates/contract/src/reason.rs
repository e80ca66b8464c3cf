//! Why a run could not say `SAFE`.

use crate::Exhausted;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A line of the program's source.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Location {
    /// The path below a source root, as the class file implies it: `pkg/Name.java`.
    pub file: String,
    /// Counted from 1. It is 0 if the class was compiled without line numbers.
    pub line: u32,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => f.write_str(&self.file),
            line => write!(f, "{}:{line}", self.file),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReasonCode {
    /// The program fails before `main` is entered.
    NoTrace,
    /// The JVM would refuse to load or link a class or member that the run needs.
    Linkage,
    /// A handler may see a `StackOverflowError`, or a path is deeper than beanproof follows.
    StackOverflow,
    /// A failure that needs a stack overflow, or a stack deeper than a real JVM's.
    StackOverflowViolation,
    /// A handler may see an `OutOfMemoryError`.
    OutOfMemory,
    /// A symbolic value was pinned to one of its values, or a failure rests on an approximated one.
    ContextLoss,
    /// A reference comparison was decided by something that beanproof does not encode.
    ReferenceSemanticChange,
    /// The execution depends on a choice of the JVM or on the outside world.
    OutsideWorld,
    /// The program starts a thread, and not every schedule was covered.
    Threads,
    /// A native method or JVM feature that beanproof has no model for.
    Unsupported,
    /// The property is not one that beanproof checks.
    UnsupportedProperty,
    /// The real JVM did not show the predicted failure.
    Divergence,
    /// A predicted failure could not be replayed to its end.
    Unconfirmed,
    /// The solver died, overran, or could not decide whether a failure is reachable.
    Solver,
    /// The paths are too many to list, and no invariant was found that rules out every failure.
    NoProof,
    /// Only some of the values of an argument were covered, such as the lists up to some size.
    Bounded,
    /// A method may fail on some content of the fields and statics, to which no call that was tried leads.
    MutableState,
    /// There is no public way to make a receiver or an argument.
    Unbuildable,
    Timeout,
    MemoryLimit,
    /// A fault in beanproof.
    InternalError,
}

impl ReasonCode {
    /// The code as JSON spells it.
    pub fn name(self) -> String {
        // Serde writes a unit variant to a formatter as its bare name.
        fmt::from_fn(|f| self.serialize(f)).to_string()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Reason {
    pub code: ReasonCode,
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
}

impl Reason {
    pub fn new(code: ReasonCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), location: None }
    }

    pub fn at(self, location: Option<Location>) -> Self {
        Self { location, ..self }
    }
}

impl From<Exhausted> for Reason {
    fn from(resource: Exhausted) -> Self {
        match resource {
            Exhausted::Time => Self::new(ReasonCode::Timeout, "the time limit ran out"),
            Exhausted::Memory => Self::new(ReasonCode::MemoryLimit, "the memory limit ran out"),
        }
    }
}
