//! The confined real JVM, which judges whether a program starts and a violation is real. Knows nothing of terms.
//!
//! No JVM is ever started unconfined, and none outlives its [`RealJvm`] or this process.

mod call;
mod confine;
mod jvm;
mod launch;
mod observe;
mod process;
mod run;
mod thread_patch;
mod wire;

pub use confine::landlock_version;
pub use observe::Observer;

use beanproof_calls::Call;
use beanproof_classes::{ClassPath, Name};
use beanproof_contract::{Budget, Input, Location, Property, StackFrame};
use beanproof_lang::{JavaValue, MathClass, MathFn};
use jvm::{Interruption, Jvm};
use launch::Setup;
use run::Attempt;
use rustc_hash::FxHashMap;
use std::net::TcpStream;
use std::sync::Arc;
use std::time::{Duration, Instant};
use wire::{Garbled, Incoming, Outgoing, request};

/// The Java source of the method `fake`, with which replays and tests make the objects of the servlet API.
pub const FAKES_SOURCE: &str = include_str!("../java/beanproof/harness/Fakes.java");

/// A replay may take a third of the time that is left, or this long if that is more.
const LEAST_REPLAY_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Replay {
    Failed(Failure),
    /// The program ended, made a false assumption, or asked for an input that was not next in the list.
    Passed {
        /// A `StackOverflowError` left a thread.
        stack_overflow: bool,
    },
    /// Time or memory ran out, or the JVM died.
    CutOff(String),
    /// The program was not run: no confined JVM could be started, or it does not accept the main class.
    Unavailable(String),
}

/// The first violation of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The binary name of the exception's class.
    pub exception: String,
    pub message: Option<String>,
    /// The program's own, innermost first.
    pub frames: Vec<StackFrame>,
    /// How many inputs the program had taken.
    pub inputs_used: usize,
}

impl Failure {
    /// The innermost line of the program's own code.
    pub fn location(&self) -> Option<&Location> {
        self.frames.first().map(|frame| &frame.location)
    }

    /// An unknown place agrees with any.
    pub fn is_at(&self, expected: Option<&Location>) -> bool {
        expected.zip(self.location()).is_none_or(|(expected, seen)| expected == seen)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkFailure {
    /// The JVM would not enter `main`.
    Start(String),
    /// The JVM refuses another class.
    Later {
        class: Name,
        message: String,
    },
    Unavailable(String),
}

/// The JVM gave no answer, for this reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unavailable(pub String);

#[derive(Clone)]
struct Program {
    class_path: Arc<ClassPath>,
    main_class: Name,
    budget: Arc<Budget>,
    /// The connection to a debugger that waits for the JVM.
    debugger: Option<Arc<TcpStream>>,
}

pub struct RealJvm {
    program: Program,
    /// What the next standby JVM needs, by what earlier replays have shown.
    setup: Setup,
    /// Has run none of the program's code. It answers questions until a replay uses it up.
    standby: Option<Jvm>,
    /// Answers only questions about the string pool, since asking changes the pool.
    pool_probe: Option<Jvm>,
    pooled: FxHashMap<Box<[u16]>, bool>,
    /// Whether a replay leaves time for other work.
    shares_time: bool,
}

impl RealJvm {
    /// Returns at once, while a JVM boots. `main_class` is an internal name, or empty if only calls are replayed.
    pub fn start(class_path: Arc<ClassPath>, main_class: &str, budget: Arc<Budget>) -> Self {
        let mut jvm = Self { shares_time: true, ..Self::for_one_replay(class_path, main_class, budget) };
        // If this fails, the first call that needs the JVM tries again and reports why.
        jvm.standby = Jvm::launch(&jvm.program, jvm.setup).ok();
        jvm
    }

    /// Boots nothing ahead, and lets a replay take all the time of the budget.
    pub fn for_one_replay(class_path: Arc<ClassPath>, main_class: &str, budget: Arc<Budget>) -> Self {
        let program = Program { class_path, main_class: main_class.into(), budget, debugger: None };
        let setup = Setup { watch_assertions: true, ..Setup::default() };
        Self { program, setup, standby: None, pool_probe: None, pooled: FxHashMap::default(), shares_time: false }
    }

    /// Gives the next JVM to a debugger. That JVM starts suspended, and its program goes on after a violation.
    pub fn attach(&mut self, debugger: TcpStream) {
        self.program.debugger = Some(Arc::new(debugger));
        // The connection serves one JVM, so the run cannot start again on a patched one.
        self.setup.patch_dispatch = true;
    }

    /// Has the JVM load and verify the main class and `classes` without initializing them, and find a main method that
    /// its launcher would accept. Reports the first failure.
    pub fn link(&mut self, classes: &[Name]) -> Result<(), LinkFailure> {
        let names = classes.iter().map(|class| class.replace('/', "."));
        let question = names.fold(Outgoing::new(request::LINK), |question, name| question.text(&name));
        let failure = self.ask_standby(question, |answer| {
            let Some(message) = answer.optional_text()? else { return Ok(None) };
            Ok(Some(match answer.optional_text()? {
                Some(class) => LinkFailure::Later { class: class.replace('.', "/").into(), message },
                None => LinkFailure::Start(message),
            }))
        });
        failure.map_err(|Unavailable(cause)| LinkFailure::Unavailable(cause))?.map_or(Ok(()), Err)
    }

    /// Whether the JVM's string pool may hold this content without the program having put it there. The first call
    /// starts a JVM of its own.
    pub fn is_pooled(&mut self, units: &[u16]) -> Result<bool, Unavailable> {
        if let Some(&known) = self.pooled.get(units) {
            return Ok(known);
        }
        let launch = || {
            let mut jvm = Jvm::launch(&self.program, Setup { keep_pool: true, ..Setup::default() })?;
            jvm.ask(Outgoing::new(request::WARM_POOL)).map(|_| jvm)
        };
        let pooled = ask(&mut self.pool_probe, launch, Outgoing::new(request::IS_POOLED).units(units), Incoming::flag)?;
        self.pooled.insert(units.into(), pooled);
        Ok(pooled)
    }

    /// What this JVM's `class.function(args)` returns, to the bit.
    pub fn math(&mut self, class: MathClass, function: MathFn, args: &[f64]) -> Result<f64, Unavailable> {
        if args.len() != function.arity() {
            return Err(Unavailable(format!("{} does not take {} arguments", function.java_name(), args.len())));
        }
        let call = Outgoing::new(request::MATH).byte(class == MathClass::StrictMath).byte(function as u8);
        let question = args.iter().fold(call, |call, argument| call.long(argument.to_bits()));
        self.ask_standby(question, |answer| answer.long().map(f64::from_bits))
    }

    /// A system property as a replayed program finds it. `user.dir` and `java.io.tmpdir` differ from run to run.
    pub fn system_property(&mut self, key: &str) -> Result<Option<String>, Unavailable> {
        self.ask_standby(Outgoing::new(request::PROPERTY).text(key), Incoming::optional_text)
    }

    /// Runs the program on `inputs`, in call order, until its first violation of `property`.
    pub fn replay(&mut self, inputs: &[JavaValue], property: Property) -> Replay {
        self.run(None, inputs, property, false)
    }

    /// Makes `call`, if there is one, in place of running `main`. Injects if that may be needed.
    pub fn replay_inputs(&mut self, call: Option<&Call>, inputs: &[Input], property: Property) -> Replay {
        let values: Vec<_> = inputs.iter().map(|input| input.value.clone()).collect();
        let is_rewritten = call.is_some() || !self.program.class_path.stubs().is_empty();
        self.run(call, &values, property, is_rewritten || inputs.iter().any(|input| input.source.is_some()))
    }

    fn run(&mut self, call: Option<&Call>, inputs: &[JavaValue], property: Property, inject_world: bool) -> Replay {
        let budget = &self.program.budget;
        let share = Instant::now() + LEAST_REPLAY_TIME.max(budget.remaining() / 3);
        let deadline = if self.shares_time { budget.deadline().min(share) } else { budget.deadline() };
        let watch_assertions = match property {
            Property::ValidAssert => true,
            Property::NoRuntimeException => false,
        };
        // The standby JVM may have loaded classes that are not redirected.
        let mut standby = self.standby.take_if(|_| !inject_world);
        loop {
            let setup = Setup { watch_assertions, inject_world, ..self.setup };
            let mut jvm = match standby.take().map_or_else(|| Jvm::launch(&self.program, setup), Ok) {
                Ok(jvm) => jvm,
                Err(interruption) => return Replay::Unavailable(interruption.describe()),
            };
            match run::run(&mut jvm, call, inputs, property, deadline) {
                Attempt::Done(replay) => return replay,
                Attempt::NeedsPatchedDispatch => self.setup.patch_dispatch = true,
                Attempt::NeedsPlainAssertions => {}
            }
        }
    }

    fn ask_standby<T>(
        &mut self,
        question: Outgoing,
        read: impl FnOnce(&mut Incoming) -> Result<T, Garbled>,
    ) -> Result<T, Unavailable> {
        ask(&mut self.standby, || Jvm::launch(&self.program, self.setup), question, read)
    }
}

/// Asks the JVM in `slot`, launching one if there is none. One that fails to answer is dropped.
fn ask<T>(
    slot: &mut Option<Jvm>,
    launch: impl FnOnce() -> Result<Jvm, Interruption>,
    question: Outgoing,
    read: impl FnOnce(&mut Incoming) -> Result<T, Garbled>,
) -> Result<T, Unavailable> {
    let mut jvm = slot.take().map_or_else(launch, Ok)?;
    let answer = read(&mut jvm.ask(question)?).map_err(Interruption::from)?;
    *slot = Some(jvm);
    Ok(answer)
}
