//! One running harness: talks to it, and hands it the program's classes as it asks for them.

use crate::launch::{Setup, java_command};
use crate::process::{Process, Silence};
use crate::thread_patch::may_handle_uncaught;
use crate::wire::{Garbled, Incoming, Outgoing, event, request};
use crate::{Program, Unavailable};
use beanproof_classes::{ClassFile, rewrite_assertions, verifier_classes};
use beanproof_contract::Exhausted;
use rustc_hash::FxHashSet;
use std::process::ExitStatus;
use std::time::Instant;

const FAILED_ASSERTION: &str = "beanproof/harness/FailedAssertion";

/// Why a conversation with the harness cannot go on.
pub enum Interruption {
    Exhausted(Exhausted),
    Ended { status: ExitStatus, output: String },
    NeverStarted(String),
    Garbled,
}

impl From<Garbled> for Interruption {
    fn from(_: Garbled) -> Self {
        Self::Garbled
    }
}

impl Interruption {
    pub fn describe(&self) -> String {
        match self {
            Self::Exhausted(Exhausted::Time) => "the JVM ran out of time".into(),
            Self::Exhausted(Exhausted::Memory) => "the memory limit was reached".into(),
            Self::Ended { status, output } if output.is_empty() => format!("the JVM ended ({status})"),
            Self::Ended { status, output } => format!("the JVM ended ({status}): {output}"),
            Self::NeverStarted(cause) => format!("cannot start a confined JVM: {cause}"),
            Self::Garbled => "the JVM sent a message that its harness would not send".into(),
        }
    }
}

impl From<Interruption> for Unavailable {
    fn from(interruption: Interruption) -> Self {
        Self(interruption.describe())
    }
}

pub struct Jvm {
    program: Program,
    process: Process,
    pub setup: Setup,
    /// The binary names of the program's classes that the JVM has been given.
    pub served: FxHashSet<String>,
    /// One of them may take uncaught exceptions away from the harness.
    pub served_a_handler: bool,
}

impl Jvm {
    /// Returns at once. Messages wait in the pipe until the JVM is up.
    pub fn launch(program: &Program, setup: Setup) -> Result<Self, Interruption> {
        let launched = program.clone();
        let process = Process::spawn(move |site| java_command(&launched, setup, site), program.debugger.clone())
            .map_err(|error| Interruption::NeverStarted(error.to_string()))?;
        Ok(Self { program: program.clone(), process, setup, served: FxHashSet::default(), served_a_handler: false })
    }

    pub fn is_debugged(&self) -> bool {
        self.program.debugger.is_some()
    }

    /// Waits for the answer for as long as the budget lasts.
    pub fn ask(&mut self, question: Outgoing) -> Result<Incoming, Interruption> {
        let deadline = self.program.budget.deadline();
        self.send(question, deadline)?;
        loop {
            match self.receive(deadline)? {
                Some(answer) if answer.tag() == Some(event::ANSWER) => return Ok(answer),
                Some(_) => return Err(Interruption::Garbled),
                None => {}
            }
        }
    }

    pub fn send(&mut self, message: Outgoing, deadline: Instant) -> Result<(), Interruption> {
        self.process.send(message, &self.program.budget, deadline).map_err(|silence| self.explain(silence))
    }

    /// The next message, or `None` if that asked for a class, which it now has.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<Incoming>, Interruption> {
        let mut message = self.process.receive(&self.program.budget, deadline).map_err(|why| self.explain(why))?;
        if message.tag() != Some(event::NEED_CLASS) {
            return Ok(Some(message));
        }
        let answer = self.class_file(message.text()?);
        self.send(answer, deadline).map(|()| None)
    }

    fn class_file(&mut self, binary_name: String) -> Outgoing {
        let name = binary_name.replace('.', "/");
        let stand_ins = beanproof_world::CLASSES.iter().filter(|_| self.setup.inject_world);
        if name == FAILED_ASSERTION || verifier_classes().iter().chain(stand_ins).any(|(own, _)| *own == name) {
            return Outgoing::new(request::CLASS_OF_HARNESS);
        }
        match self.program.class_path.program_bytes(&name) {
            Ok(Some(bytes)) => {
                self.served.insert(binary_name);
                self.served_a_handler |= may_handle_uncaught(&bytes);
                // A class that cannot be rewritten goes as it is: whether it is damaged is for the JVM to say.
                let redirected = || beanproof_world::redirected(&ClassFile::parse(bytes.clone()).ok()?);
                let bytes = self.setup.inject_world.then(redirected).flatten().unwrap_or(bytes);
                let rewritten = self.setup.watch_assertions.then(|| rewrite_assertions(&bytes, FAILED_ASSERTION));
                Outgoing::new(request::CLASS_FILE).bytes(&rewritten.and_then(Result::ok).flatten().unwrap_or(bytes))
            }
            Ok(None) => Outgoing::new(request::CLASS_MISSING),
            Err(error) => Outgoing::new(request::CLASS_UNREADABLE).text(&error.to_string()),
        }
    }

    fn explain(&mut self, silence: Silence) -> Interruption {
        match silence {
            Silence::Exhausted(resource) => Interruption::Exhausted(resource),
            Silence::Closed => match self.process.end() {
                Ok(ended) => Interruption::Ended { status: ended.status, output: ended.output },
                Err(error) => Interruption::NeverStarted(error.to_string()),
            },
        }
    }
}
