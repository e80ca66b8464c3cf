//! What a run is asked and what it answers. These types are the JSON that scripts depend on.

mod budget;
mod property;
mod reason;
mod report;

pub use budget::{Budget, Exhausted};
pub use property::{Policy, Properties, Property};
pub use reason::{Location, Reason, ReasonCode};
pub use report::{Input, Proof, Report, Safety, SolverStats, StackFrame, Stats, Verdict, Violation};
