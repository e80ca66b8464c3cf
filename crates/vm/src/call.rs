//! Calls of one method, in place of a program's `main`. One machine checks many methods in turn.

mod arbitrary;
mod coverage;
mod draw;
mod driver;
mod expose;
mod fake;
mod policy;

pub(crate) use coverage::Coverage;
pub use coverage::{Edge, Recording};
pub(crate) use draw::NATIVES;
pub(crate) use policy::NULL_POINTER;

use crate::launch::{LIFECYCLE, launch_failure};
use crate::link::{Assembler, Class, Method, Origin};
use crate::machine::{Machine, Oracle};
use crate::state::{Stack, State};
use crate::stop::{Event, Failure, Step, Stop};
use beanproof_calls::{Catalog, Plan};
use beanproof_classes::{ASSERTION_FLAG, Instruction, Name};
use beanproof_contract::{Budget, Policy, Properties, Reason, ReasonCode};
use std::rc::Rc;

const TURN: u32 = 200_000;

/// What the machine knows of the method that it is checking.
pub(crate) struct Checking {
    catalog: Rc<Catalog>,
    policy: Policy,
    target: Option<&'static Method>,
    /// Whether the running plan stands for every call in every state.
    pub is_general: bool,
    /// Those that need no second finding.
    known_failures: Vec<Failure>,
    wanted_class: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    /// It threw on purpose.
    Threw,
    Returned,
}

/// What an execution has done that matters to a checked call.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    /// `None` until the call has ended as its author meant it to.
    pub ending: Option<Ending>,
    /// The weakest ending with which this execution covers something new.
    pub novel_from: Option<Ending>,
    /// Whether it has made a `NullPointerException` for a null that did not come from the caller.
    pub met_own_null: bool,
    pub skipped_a_method: bool,
}

impl State {
    /// Whether it has met a stub that returns nothing.
    pub fn skipped_a_method(&self) -> bool {
        self.call.skipped_a_method
    }

    /// Whether the call has ended well, and has taken a branch that no recorded call took and ended as well.
    pub fn is_novel(&self) -> bool {
        self.call.novel_from.is_some() && self.call.ending >= self.call.novel_from
    }
}

impl Machine {
    /// A machine for calls, and a state in which nothing has run.
    pub fn for_calls(
        catalog: Rc<Catalog>,
        properties: Properties,
        policy: Policy,
        oracle: Box<dyn Oracle>,
    ) -> Result<(Self, State), Reason> {
        let idle = |loader: &mut crate::link::Loader| loader.define_function(LIFECYCLE, "()V", Assembler::new(0));
        let (mut machine, state) = Self::new(catalog.class_path.clone(), properties, oracle, idle)?;
        let known_failures = Vec::new();
        let checking =
            Checking { catalog, policy, target: None, is_general: false, known_failures, wanted_class: None };
        machine.checking = Some(checking);
        Ok((machine, state))
    }

    fn checking(&mut self) -> Step<&mut Checking> {
        self.checking.as_mut().ok_or_else(|| Stop::bug("no call is being checked"))
    }

    /// The state in which every call of the plan starts, with the heap of `base`.
    pub fn start_of(&mut self, plan: &Plan, base: &State) -> Result<State, Reason> {
        let mut start = || {
            let catalog = self.checking()?.catalog.clone();
            let driver = driver::assemble(&mut self.loader, &catalog, plan)?;
            let member = &plan.target.member;
            let target = self.loader.load(&member.class)?.declared_method(&member.name, &member.descriptor);
            let checking = self.checking()?;
            (checking.target, checking.is_general, checking.wanted_class) = (target, plan.is_general, None);
            checking.known_failures.clear();
            self.coverage = Some(Coverage::new(plan.is_general).into());
            (self.arrivals_of_paths, self.overflows) = Default::default();
            running(driver, base)
        };
        start().map_err(launch_failure)
    }

    /// The classes that were found missing since the last call.
    pub fn take_missing_classes(&mut self) -> impl Iterator<Item = Name> + use<> {
        std::mem::take(&mut self.loader.missing).into_iter()
    }

    /// A class that a general plan needs to have initialized before the call. The plan cannot succeed without it.
    pub fn wanted_class(&self) -> Option<&Name> {
        self.checking.as_ref()?.wanted_class.as_ref()
    }

    /// `base` after the initialization of `class`, which must have one way to go.
    pub fn initialized(&mut self, base: &State, class: &str, budget: &Budget) -> Result<State, Reason> {
        let mut start = || {
            self.checking()?.is_general = false;
            let mut code = Assembler::new(0);
            code.boot_and_initialize(class);
            code.call_static("beanproof/Vm", "halt", "()V");
            code.catch_all(0..code.here());
            code.call_static(LIFECYCLE, "checkUncaught", "(Ljava/lang/Throwable;)V");
            code.call_static("beanproof/Vm", "halt", "()V");
            running(self.loader.define_function(LIFECYCLE, "()V", code)?, base)
        };
        let mut state = start().map_err(launch_failure)?;
        let name = class.replace('/', ".");
        loop {
            budget.check()?;
            let event = self.run(&mut state, TURN);
            let fork = std::mem::take(&mut self.forks).into_iter().find(|fork| !fork.state.is_optional());
            let fork = fork.map(|fork| {
                let message =
                    format!("the initialization of {name} can take several ways, by the state or the outside world");
                Reason::new(ReasonCode::MutableState, message).at(fork.state.location())
            });
            let obstacle = std::mem::take(&mut self.gaps).into_iter().next().map(|gap| gap.reason).or(fork);
            return match (obstacle, event, state.startup_failure()) {
                (Some(reason), ..) | (_, Event::Stuck(reason) | Event::Bug(reason), _) => Err(reason),
                (_, Event::Paused, _) => continue,
                (_, _, None) if self.loader.load(class).is_ok_and(|class| state.has_initialized(class)) => Ok(state),
                (_, _, thrown) => {
                    let cause = thrown.map_or("ends the program".into(), |thrown| format!("throws {thrown}"));
                    Err(Reason::new(ReasonCode::NoTrace, format!("the initialization of {name} {cause}")))
                }
            };
        }
    }

    /// A general plan must not initialize a class that has state: an earlier call may have done that, and changed it.
    pub(crate) fn allow_initialization(&mut self, class: &'static Class) -> Step {
        let Some(checking) = self.checking.as_mut().filter(|checking| checking.is_general) else { return Ok(()) };
        let is_state = |field: &crate::link::Field| {
            let is_constant =
                field.info.constant_value.is_some() && field.info.access.has(beanproof_classes::Access::FINAL);
            field.is_static() && !is_constant && &*field.info.name != ASSERTION_FLAG
        };
        let only_sets_flag = |initializer: &Method| {
            initializer.body().is_ok_and(|body| {
                let code = &body.code;
                code.methods.iter().all(|called| &*called.name == "desiredAssertionStatus")
                    && code.fields.iter().all(|field| &*field.name == ASSERTION_FLAG)
                    && !code.instructions.iter().any(|instruction| matches!(instruction, Instruction::InvokeDynamic(_)))
            })
        };
        let is_stateless =
            !class.fields().iter().any(is_state) && class.declared_method("<clinit>", "()V").is_none_or(only_sets_flag);
        if class.origin != Origin::Program || is_stateless {
            return Ok(());
        }
        checking.wanted_class = Some(class.name.clone());
        Err(Stop::stuck(ReasonCode::MutableState, format!("the static fields of {class} may hold anything")))
    }
}

fn running(method: &'static Method, base: &State) -> Step<State> {
    Ok(State { stack: Stack::new(method, method.body()?), ..base.clone() })
}
