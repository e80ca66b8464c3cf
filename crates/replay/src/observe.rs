//! Makes calls one after another in one confined JVM, as a test run would, and tells how each ends.

use crate::Program;
use crate::jvm::Jvm;
use crate::launch::Setup;
use crate::wire::{Outgoing, request};
use beanproof_calls::{Call, Observed};
use beanproof_classes::ClassPath;
use beanproof_contract::Budget;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A slower call makes no good test. The first one also waits for the JVM to start.
const TIME_OF_CALL: Duration = Duration::from_secs(5);

pub struct Observer {
    program: Program,
    is_abroad: bool,
    jvm: Option<Jvm>,
}

impl Observer {
    /// A JVM that `is_abroad` has another default locale and time zone than the others.
    pub fn new(class_path: Arc<ClassPath>, memory_limit: u64, is_abroad: bool) -> Self {
        let budget = Arc::new(Budget::until(Instant::now()).with_memory_limit(memory_limit));
        Self { program: Program { class_path, main_class: "".into(), budget, debugger: None }, is_abroad, jvm: None }
    }

    /// `None` if the call was not made or did not end. After the latter, the next call gets a new JVM.
    pub fn observe(&mut self, call: &Call) -> Option<Observed> {
        self.program.budget.set_deadline(Instant::now() + TIME_OF_CALL);
        let launch = || {
            let mut jvm = Jvm::launch(&self.program, Setup::default())?;
            if self.is_abroad {
                jvm.ask(Outgoing::new(request::MOVE_ABROAD))?;
            }
            Ok(jvm)
        };
        let question = Outgoing::new(request::OBSERVE).call(call);
        crate::ask(&mut self.jvm, launch, question, |answer| answer.observed(call)).ok()?
    }
}
