//! The ways in which a step can stop, and what the machine tells the search.

use crate::state::Ref;
use beanproof_contract::{Location, Property, Reason, ReasonCode};

pub type Step<T = ()> = Result<T, Stop>;

#[derive(Debug)]
pub enum Stop {
    /// The program throws this object.
    Throw(Ref),
    /// Frames were pushed that come first: a class initializer, or the construction of an exception.
    Detour,
    /// The path is over, or has news for the search.
    Event(Box<Event>),
}

/// Why [`Machine::run`](crate::Machine::run) returned.
#[derive(Debug)]
pub enum Event {
    /// The fuel is spent, or the path lost its witness. It can be run again.
    Paused,
    /// The execution is over, without a violation.
    Finished,
    /// No execution takes this path.
    Infeasible,
    /// A property is violated here, if the path can be taken.
    Failed(Failure),
    /// beanproof cannot follow the path further, for a named reason.
    Stuck(Reason),
    /// An invariant of the machine does not hold: it has a bug, or the bytecode is not verifiable.
    Bug(Reason),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub property: Property,
    /// A binary name.
    pub exception: String,
    pub location: Option<Location>,
}

impl From<Event> for Stop {
    fn from(event: Event) -> Self {
        Self::Event(Box::new(event))
    }
}

impl Stop {
    #[cold]
    pub fn stuck(code: ReasonCode, message: impl Into<String>) -> Self {
        Event::Stuck(Reason::new(code, message)).into()
    }

    /// Something has looked at an object that stands for any.
    pub fn opaque() -> Self {
        Self::stuck(ReasonCode::Bounded, "no proof covers every object that can be here")
    }

    pub fn unsupported(what: impl std::fmt::Display) -> Self {
        Self::stuck(ReasonCode::Unsupported, format!("beanproof has no model for {what}"))
    }

    /// `error` is the simple name of the `LinkageError` that a JVM would throw.
    pub fn linkage(error: &str, detail: impl std::fmt::Display) -> Self {
        Self::stuck(ReasonCode::Linkage, format!("java.lang.{error}: {detail}"))
    }

    #[cold]
    pub fn bug(message: impl Into<String>) -> Self {
        Event::Bug(Reason::new(ReasonCode::InternalError, message)).into()
    }
}
