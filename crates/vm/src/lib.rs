//! A JVM whose states are data: it runs one until it has something to tell, and forks it where an input decides.
//! Knows nothing of search order or verdicts.
//!
//! An instruction takes all its decisions before it changes anything. A fork is then a copy of the state at the start
//! of the instruction, with one more constraint, and it simply executes the instruction again.

mod arrivals;
mod call;
mod dynamic;
mod execute;
mod launch;
mod link;
mod machine;
mod merge;
mod natives;
mod optional;
mod proof;
mod state;
mod stop;
mod text;
mod trial;

pub use arrivals::{Arrival, Arrivals};
pub use call::{Edge, Ending, Recording};
pub use execute::JVM_MESSAGE;
pub use machine::{Fork, Gap, Machine, Oracle, Site};
pub use proof::{CrowdedClasses, MethodId, Position, Unified};
pub use state::State;
pub use stop::{Event, Failure};
pub use trial::{InputFeed, Observation, Operands, Trial};
