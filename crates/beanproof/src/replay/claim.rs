//! What a file says that a program does, whatever its format, and whether a replay bears that out.

use super::saved_result;
use crate::input_file::{RESULT_BYTES, read_text};
use anyhow::Context;
use beanproof_contract::{Input, Location, Property, Reason, ReasonCode, Verdict, Violation};
use beanproof_replay::{Failure, Replay};
use beanproof_report::{Sources, Witness, WitnessFormat};
use std::path::Path;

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
    /// A witness by its extension, and otherwise a saved result.
    pub fn read(path: &Path, sources: &Sources) -> anyhow::Result<Self> {
        let text = &read_text(path, RESULT_BYTES)?;
        let claim = match WitnessFormat::of(path) {
            Some(format) => format.read(text, sources).map(|Witness { property, inputs, target }| Self {
                property: property.unwrap_or(Property::ValidAssert),
                inputs,
                exception: None,
                location: target,
            }),
            None => saved_result::parse(text),
        };
        claim.with_context(|| format!("cannot replay {}", path.display()))
    }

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

    fn describes<'a>(&'a self, seen: &'a Failure) -> bool {
        // A witness names a file by the path that its producer was given.
        let place = |location: &'a Location| (Path::new(&location.file).file_name(), location.line);
        self.exception.as_ref().is_none_or(|exception| *exception == seen.exception)
            && self.location.as_ref().zip(seen.location()).is_none_or(|(claimed, seen)| place(claimed) == place(seen))
    }
}

pub fn thrown(exception: &str, location: Option<&Location>) -> String {
    location.map_or(exception.into(), |location| format!("{exception} at {location}"))
}
