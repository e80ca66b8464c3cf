//! Runs the program once in a JVM, and turns what the harness reports into a [`Replay`].

use crate::jvm::{Interruption, Jvm};
use crate::wire::{Garbled, Incoming, Outgoing, event, request};
use crate::{Failure, Replay};
use beanproof_calls::Call;
use beanproof_contract::{Location, Property, StackFrame};
use beanproof_lang::JavaValue;
use std::time::{Duration, Instant};

/// How long a violation waits for its message, which the program's code computes and may never finish.
const DETAIL_WAIT: Duration = Duration::from_secs(1);
const OUT_OF_MEMORY: &str = "the JVM ran out of memory";

pub enum Attempt {
    Done(Replay),
    /// The program may handle uncaught exceptions itself, and this JVM would not see them.
    NeedsPatchedDispatch,
    /// The program is about to get the harness's subclass of `AssertionError`, and could tell it from the real one.
    NeedsPlainAssertions,
}

pub fn run(jvm: &mut Jvm, call: Option<&Call>, inputs: &[JavaValue], property: Property, deadline: Instant) -> Attempt {
    let mut run = Run { jvm, deadline, started: false, stack_overflow: false, failure: None };
    let attempt = run.follow(call, inputs, property);
    if let Some(failure) = run.failure {
        return Attempt::Done(Replay::Failed(failure));
    }
    attempt.unwrap_or_else(|interruption| Attempt::Done(run.interrupted(&interruption)))
}

struct Run<'a> {
    jvm: &'a mut Jvm,
    deadline: Instant,
    started: bool,
    stack_overflow: bool,
    /// Once this is set it is the result, however the run ends.
    failure: Option<Failure>,
}

impl Run<'_> {
    fn follow(
        &mut self,
        call: Option<&Call>,
        inputs: &[JavaValue],
        property: Property,
    ) -> Result<Attempt, Interruption> {
        if let Some(call) = call {
            self.jvm.send(Outgoing::new(request::CALL).call(call), self.deadline)?;
        }
        let patched = self.jvm.setup.patch_dispatch;
        let start = Outgoing::new(request::RUN).byte(property == Property::ValidAssert).byte(patched);
        let is_debugged = self.jvm.is_debugged();
        let start = start.byte(self.jvm.setup.inject_world).byte(is_debugged);
        self.jvm.send(inputs.iter().fold(start, Outgoing::input), self.deadline)?;
        loop {
            if self.jvm.served_a_handler && !patched && self.failure.is_none() {
                return Ok(Attempt::NeedsPatchedDispatch);
            }
            let Some(mut message) = self.jvm.receive(self.deadline)? else { continue };
            match (message.tag(), &mut self.failure) {
                (Some(event::STARTED), _) => self.started = true,
                (Some(event::STACK_OVERFLOW), _) => self.stack_overflow = true,
                (Some(event::VIOLATION), None) => {
                    self.failure = Some(self.read_failure(&mut message)?);
                    if !is_debugged {
                        self.deadline = self.deadline.min(Instant::now() + DETAIL_WAIT);
                    }
                }
                (Some(event::DETAIL), Some(failure)) => {
                    failure.message = failure.message.take().or(message.optional_text()?);
                    if !is_debugged {
                        break;
                    }
                }
                (Some(event::END), _) => break,
                (Some(event::ASSERTION_NOT_WATCHED), _) => return Ok(Attempt::NeedsPlainAssertions),
                (Some(event::OUT_OF_MEMORY), _) => return Ok(Attempt::Done(Replay::CutOff(OUT_OF_MEMORY.into()))),
                _ => return Err(Interruption::Garbled),
            }
        }
        Ok(Attempt::Done(self.passed()))
    }

    fn passed(&self) -> Replay {
        Replay::Passed { stack_overflow: self.stack_overflow }
    }

    fn interrupted(&self, interruption: &Interruption) -> Replay {
        match interruption {
            Interruption::Exhausted(_) => Replay::CutOff(interruption.describe()),
            _ if !self.started => Replay::Unavailable(interruption.describe()),
            // The program may choose any exit code. A JVM that fails ends by a signal.
            Interruption::Ended { status, .. } if status.code().is_some() => self.passed(),
            Interruption::Ended { output, .. } if output.contains("OutOfMemoryError") => {
                Replay::CutOff(OUT_OF_MEMORY.into())
            }
            Interruption::Ended { status, .. } => Replay::CutOff(format!("the JVM died ({status})")),
            _ => Replay::CutOff(interruption.describe()),
        }
    }

    fn read_failure(&self, report: &mut Incoming) -> Result<Failure, Garbled> {
        let (exception, inputs_used) = (report.text()?, report.int()? as usize);
        let mut frames = Vec::new();
        while report.has_more() {
            let (class, method, file, line) = (report.text()?, report.text()?, report.optional_text()?, report.int()?);
            if self.jvm.served.contains(&class) {
                let location = Location { file: source_path(&class, file), line };
                frames.push(StackFrame { method: format!("{class}.{method}"), location });
            }
        }
        Ok(Failure { exception, message: None, frames, inputs_used })
    }
}

/// `pkg/Name.java`. A class that names no source file is taken to be in that of its outermost class.
fn source_path(binary_name: &str, source_file: Option<String>) -> String {
    let (package, class) = binary_name.split_at(binary_name.rfind('.').map_or(0, |dot| dot + 1));
    let file = source_file.unwrap_or_else(|| format!("{}.java", class.split('$').next().unwrap_or(class)));
    package.replace('.', "/") + &file
}
