//! The machine: what all states share, the state that runs, and how it decides, forks and loses precision.

use crate::arrivals::Arrivals;
use crate::call::{Checking, Coverage};
use crate::link::{Class, Loader, Origin};
use crate::merge::Merger;
use crate::proof::Choices;
use crate::state::{State, Suspended, Value};
use crate::stop::{Event, Step, Stop};
use crate::text::Strings;
use crate::trial::Probe;
use beanproof_classes::Name;
use beanproof_contract::{Properties, Reason, ReasonCode};
use beanproof_lang::{MathClass, MathFn, Primitive};
use beanproof_solve::Path;
use beanproof_term::{Const, Term};

/// A fork costs about as much as this many instructions.
const FORK_FUEL: i64 = 300;
const QUESTION_FUEL: i64 = 3_000;

/// Facts that only the real JVM knows. An error says why it could not be asked.
pub trait Oracle {
    fn math(&self, class: MathClass, function: MathFn, arguments: &[f64]) -> Result<f64, String>;
    /// Whether the JVM has this content in its string pool without the program having put it there.
    fn is_pooled(&self, units: &[u16]) -> Result<bool, String>;
    fn system_property(&self, key: &str) -> Result<Option<String>, String>;
}

/// One side of one decision in the code, told apart by the call of the program's that led to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Site {
    place: u64,
    side: bool,
    /// Whether the decision is in the program's code, not the JDK's.
    pub in_program: bool,
}

/// The side of a decision that the running state did not take. It may be infeasible.
pub struct Fork {
    pub state: State,
    pub site: Site,
}

impl Site {
    pub fn opposite(self) -> Self {
        Self { side: !self.side, ..self }
    }

    /// One of several decisions that an instruction takes.
    pub(crate) fn variant(self, number: i32) -> Self {
        Self { place: self.place.rotate_left(17).wrapping_add(number as u64), ..self }
    }
}

/// Executions that the machine leaves out. If `path` can be taken, they block `SAFE`.
pub struct Gap {
    pub reason: Reason,
    pub path: Path,
    /// The method that cost the precision, if one did.
    pub method: Option<String>,
}

pub struct Machine {
    pub(crate) state: State,
    pub(crate) loader: Loader,
    pub(crate) strings: Strings,
    pub(crate) merger: Merger,
    pub(crate) properties: Properties,
    pub(crate) oracle: Box<dyn Oracle>,
    /// Present while a trial runs.
    pub(crate) probe: Option<Box<Probe>>,
    /// Both are present if calls of a method are checked, and not a program.
    pub(crate) checking: Option<Checking>,
    pub(crate) coverage: Option<Box<Coverage>>,
    pub(crate) choices: Choices,
    pub(crate) stops_at_junctions: bool,
    pub(crate) fuel: i64,
    /// The fuel that [`Self::pause_soon`] and forks took without running instructions.
    pub(crate) forfeited: i64,
    /// For the search to take.
    pub forks: Vec<Fork>,
    /// For the search to take.
    pub gaps: Vec<Gap>,
    pub instructions: u64,
    /// The instructions, and all else that was done, weighed in instructions.
    pub work: u64,
    /// Executions that overflowed the stack or reached the depth cap.
    pub overflows: u64,
    /// What the executions so far have taken for granted.
    pub assumptions: Vec<&'static str>,
    pub arrivals_of_paths: Arrivals,
    /// For the prover to clear when it starts over.
    pub arrivals_of_proof: Arrivals,
}

impl Machine {
    /// Runs `state` for about `fuel` instructions, or until something happens.
    pub fn run(&mut self, state: &mut State, fuel: u32) -> Event {
        std::mem::swap(&mut self.state, state);
        self.collect_garbage();
        (self.fuel, self.forfeited) = (fuel.into(), 0);
        let mut event = match &self.coverage {
            _ if self.stops_at_junctions => self.interpret_to_junction(),
            Some(coverage) if coverage.is_recording() => self.interpret_recording(),
            _ => self.interpret(),
        };
        let instructions = (i64::from(fuel) - self.fuel - self.forfeited) as u64;
        self.instructions += instructions;
        self.work += instructions;
        if let Event::Stuck(reason) | Event::Bug(reason) = &mut event {
            reason.location = self.state.location();
        }
        if let Event::Bug(reason) = &mut event {
            reason.message += &format!(" in {}", self.state.stack.top.method);
        }
        std::mem::swap(&mut self.state, state);
        event
    }

    /// The program's classes that executions have needed so far.
    pub fn program_classes(&self) -> Vec<Name> {
        let is_from_a_file = |class: &&&Class| class.origin == Origin::Program && class.is_instance_class();
        self.loader.classes().iter().filter(is_from_a_file).map(|class| class.name.clone()).collect()
    }

    fn collect_garbage(&mut self) {
        let state = &mut self.state;
        // States that will be compared must not give a reference to two objects in turn.
        if state.heap.wants_collection() && state.trail.is_none() {
            let roots = state
                .stack
                .references()
                .chain(state.monitors.iter().chain(&state.hashed_shared).copied())
                .chain(state.suspended.iter().flat_map(Suspended::references))
                .chain(state.pool.references());
            state.heap.collect(roots.collect());
        }
    }

    /// Follows the side of `condition` that the path's witness takes, and forks the other side unless the path rules
    /// it out. The instruction must not have changed the state yet, except in ways that it may safely repeat.
    pub(crate) fn decide(&mut self, condition: Term) -> bool {
        if let Some(known) = self.implied(condition) {
            return known;
        }
        let side = self.state.path.guess(condition);
        self.take(condition, side);
        side
    }

    fn take(&mut self, condition: Term, side: bool) {
        let taken = if side { condition } else { condition.negated() };
        if let Some(trail) = &mut self.merger.trail {
            trail.push(taken);
        }
        self.fork(!side).take_side(taken.negated());
        self.state.take_side(taken);
        self.pause_without_witness();
    }

    pub(crate) fn implied(&self, condition: Term) -> Option<bool> {
        condition.as_bool().or_else(|| self.state.path.implied(condition))
    }

    /// A copy of the running state, which will execute the current instruction again.
    pub(crate) fn fork(&mut self, side: bool) -> &mut State {
        self.spend(FORK_FUEL);
        self.state.stack.share_callers();
        let site = self.site(side);
        &mut self.forks.push_mut(Fork { state: self.state.clone(), site }).state
    }

    pub(crate) fn site(&self, side: bool) -> Site {
        let top = &self.state.stack.top;
        let place = u64::from(top.context) << 32 | u64::from(top.place());
        Site { place, side, in_program: top.method.class.origin == Origin::Program }
    }

    fn pause_without_witness(&mut self) {
        if self.state.path.witness().is_none() {
            self.pause_soon();
        }
    }

    /// Drops the executions in which `condition` is false. The caller has a reason why none of them can fail.
    pub(crate) fn require(&mut self, condition: Term) -> Step {
        match self.implied(condition) {
            Some(true) => {}
            Some(false) => return Err(Event::Infeasible.into()),
            None => {
                self.state.constrain(condition);
                self.pause_without_witness();
            }
        }
        Ok(())
    }

    /// Charges for work that is not an instruction, so that turns stay short.
    pub(crate) fn spend(&mut self, fuel: i64) {
        self.fuel -= fuel;
        self.forfeited += fuel;
        self.work += fuel as u64;
    }

    fn pause_soon(&mut self) {
        self.forfeited += std::mem::take(&mut self.fuel);
    }

    /// Makes an `int` concrete at no loss: a fork takes its other values.
    pub(crate) fn split(&mut self, value: Value) -> Step<i32> {
        let term = match value {
            Value::Int(value) => return Ok(value),
            other => other.term()?,
        };
        let candidate = match self.state.path.witness().map(|witness| witness.eval(term)) {
            Some(Const::Int(value)) => value,
            _ => self.state.path.range(term).0 as i32,
        };
        let equal = term.equals(Term::int(candidate));
        match self.implied(equal) {
            Some(false) => return Err(no_witness()),
            Some(true) => {}
            None => self.take(equal, true),
        }
        Ok(candidate)
    }

    /// Goes on with the executions in which `pinned` holds. The others become a gap that names `method`.
    pub(crate) fn pin_to(&mut self, pinned: Term, method: &str) -> Step {
        let message = format!("{method} cannot take a symbolic argument, so it ran on one value");
        self.gap_if(pinned.negated(), ReasonCode::ContextLoss, message, Some(method));
        self.require(pinned)
    }

    /// Records that executions are left out from here on. The running one goes on.
    pub(crate) fn gap(&mut self, code: ReasonCode, message: impl Into<String>) {
        self.gap_if(Term::bool(true), code, message.into(), None);
    }

    pub(crate) fn gap_if(&mut self, condition: Term, code: ReasonCode, message: String, method: Option<&str>) {
        let mut path = self.state.path.clone();
        match self.implied(condition) {
            Some(false) => return,
            Some(true) => {}
            None => path.assume(condition),
        }
        let reason = Reason::new(code, message).at(self.state.location());
        self.gaps.push(Gap { reason, path, method: method.map(str::to_owned) });
    }

    /// A number for a new variable. Nothing may be decided on that variable within the same instruction.
    pub(crate) fn fresh_id(&mut self) -> u32 {
        self.state.next_variable += 1;
        self.state.next_variable - 1
    }

    pub(crate) fn fresh(&mut self, primitive: Primitive) -> Term {
        Term::variable(self.fresh_id(), primitive)
    }

    /// An arbitrary value that the JVM or the world chooses. `what` completes "it depends on ...".
    pub(crate) fn world_value(&mut self, primitive: Primitive, what: &str) -> Term {
        self.meet_world(what);
        self.fresh(primitive)
    }

    /// Takes both sides of a choice of the JVM's, `false` first. It must be the instruction's last decision.
    pub(crate) fn world_choice(&mut self, what: &str) -> bool {
        self.meet_world(what);
        self.arbitrary_choice()
    }

    /// Takes each of up to 127 choices of the JVM's, counted from 0. It must be the instruction's last decision.
    pub(crate) fn world_index(&mut self, choices: i32, what: &str) -> Step<i32> {
        self.meet_world(what);
        let index = Term::variable(self.state.next_variable, Primitive::Byte);
        self.require(Term::int(0).less_eq(index).and(index.less(Term::int(choices))))?;
        let chosen = self.split(index.into())?;
        self.fresh_id();
        Ok(chosen)
    }

    pub(crate) fn meet_world(&mut self, what: &str) {
        self.state.world_choice.get_or_insert_with(|| what.into());
    }

    /// Notes that the result of `method` is taken to be arbitrary, within what is known of it.
    pub(crate) fn approximate(&mut self, method: &str) {
        self.state.approximated_by.get_or_insert_with(|| method.into());
    }

    /// Adds to what a `SAFE` rests on.
    pub(crate) fn rely_on(&mut self, assumption: &'static str) {
        if !self.assumptions.contains(&assumption) {
            self.assumptions.push(assumption);
        }
    }

    pub(crate) fn ask<T>(&mut self, question: impl FnOnce(&dyn Oracle) -> Result<T, String>) -> Step<T> {
        self.spend(QUESTION_FUEL);
        question(&*self.oracle)
            .map_err(|cause| Stop::stuck(ReasonCode::Unconfirmed, format!("the real JVM could not be asked: {cause}")))
    }
}

pub fn no_witness() -> Stop {
    Stop::stuck(ReasonCode::Solver, "the path needs a concrete value, and the solver found none")
}
