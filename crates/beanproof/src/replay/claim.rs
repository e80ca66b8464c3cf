//! What a file says that a program does, whatever its format, and whether a replay bears that out.

use beanproof_contract::{Input, Location, Property, Reason, ReasonCode, Verdict, Violation};
use beanproof_replay::{Failure, Replay};

pub struct Claim {
    pub property: Property,
    /// In call order.
    pub inputs: Vec<Input>,
    /// The binary name of the exception's class. `None` stands for any that violates the property.
    pub exception: Option<String>,
    /// `None` stands for anywhere.
    pub location: Option<Location>,
}

impl Claim {
    /// A violation if `replay` confirms the claim, and a `divergence` if it refutes it.
    pub fn judge(mut self, replay: Replay) -> Verdict {
        let (code, message) = match replay {
            Replay::Failed(seen) if self.describes(&seen) => {
                self.inputs.truncate(seen.inputs_used);
                return Verdict::Violation(Violation {
                    property: self.property,
                    location: seen.location().cloned(),
                    exception: seen.exception,
                    message: seen.message,
                    frames: seen.frames,
                    inputs: self.inputs,
                });
            }
            Replay::Failed(seen) => {
                let claimed = thrown(self.exception.as_deref().unwrap_or("a failure"), self.location.as_ref());
                let seen = thrown(&seen.exception, seen.location());
                (ReasonCode::Divergence, format!("a real JVM throws {seen}, and not {claimed}"))
            }
            Replay::Passed { stack_overflow: true } => {
                (ReasonCode::Divergence, "a real JVM runs out of stack, and shows no violation".into())
            }
            Replay::Passed { stack_overflow: false } => {
                (ReasonCode::Divergence, format!("these inputs do not violate {} on a real JVM", self.property.name()))
            }
            Replay::CutOff(cause) => (ReasonCode::Unconfirmed, format!("the replay did not finish: {cause}")),
            Replay::Unavailable(cause) => (ReasonCode::Unconfirmed, format!("the replay did not start: {cause}")),
        };
        Verdict::Unknown(vec![Reason::new(code, message)])
    }

    fn describes(&self, seen: &Failure) -> bool {
        self.exception.as_ref().is_none_or(|exception| *exception == seen.exception)
            && seen.is_at(self.location.as_ref())
    }
}

pub fn thrown(exception: &str, location: Option<&Location>) -> String {
    location.map_or(exception.into(), |location| format!("{exception} at {location}"))
}
