//! What a prover needs of the machine: to stop where paths meet, and to join, compare and generalise states.
//!
//! Nothing here knows what an instruction does. A generalised state runs on the same interpreter as any other.

mod crowd;
mod fold;
mod loose;
mod trail;
mod unify;
mod unify_objects;

pub(crate) use crowd::{Choice, Choices, Spread};
pub use fold::CrowdedClasses;
pub(crate) use loose::Loose;
pub(crate) use trail::Decision;
pub use unify::Unified;

use crate::execute::SAFE_STACK_BYTES;
use crate::link::{Method, Origin};
use crate::machine::Machine;
use crate::state::{Frame, State, Value};
use crate::stop::{Event, Step};
use beanproof_classes::{Instruction, Pc};
use beanproof_contract::Location;
use beanproof_term::{Const, Term};

/// Where a state is. Positions in one method are ordered as its code is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The number of frames below.
    pub depth: u32,
    pub method: MethodId,
    pub pc: Pc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MethodId(usize, usize);

impl Machine {
    /// Runs at least one instruction, and goes on until the state forks, enters or leaves a method, or is at a junction.
    /// The JDK's [set-up](is_set_up) runs without a stop.
    pub fn run_to_junction(&mut self, state: &mut State, fuel: u32) -> Event {
        self.stops_at_junctions = true;
        let event = self.run(state, fuel);
        self.stops_at_junctions = false;
        event
    }

    /// Whether an execution may have more frames below `frame` than the stack shows, as it has in the body of a summary.
    #[inline]
    pub(crate) fn may_hide_frames(&self, frame: &Frame) -> bool {
        frame.bytes >= SAFE_STACK_BYTES && self.state.trail.is_some()
    }

    /// Keeps merges, invariants and crowds from dropping or renaming any object that `state` can reach now. The body of a
    /// summary needs that, since its exits are compared with its entry object by object.
    pub fn anchor_objects(&mut self, state: &mut State) -> Option<()> {
        let objects = self.look_at(state, |machine| Ok(machine.reachable()))?;
        state.anchors = objects.into_iter().filter(|object| !object.is_fixed()).collect();
        Some(())
    }

    /// Makes each member of a crowd in `state` just any member, of which no more and no less is known than of the crowd.
    pub fn forget_members(&mut self, state: &mut State) -> Option<()> {
        self.look_at(state, Self::refresh_members)
    }

    /// Does something with `state` as the running one, outside any instruction.
    pub(crate) fn look_at<T>(&mut self, state: &mut State, look: impl FnOnce(&mut Self) -> Step<T>) -> Option<T> {
        std::mem::swap(&mut self.state, state);
        let seen = look(self);
        std::mem::swap(&mut self.state, state);
        seen.ok()
    }

    pub(crate) fn interpret_to_junction(&mut self) -> Event {
        let (forks, start) = (self.forks.len(), self.state.stack.top.depth);
        let mut set_up_depth = None;
        loop {
            if let Some(event) = self.interpret_one() {
                return event;
            }
            let top = &self.state.stack.top;
            set_up_depth = set_up_depth.filter(|&depth| depth <= top.depth);
            if top.pc == 0 && is_set_up(top.method) {
                set_up_depth.get_or_insert(top.depth);
            }
            let is_at_stop = set_up_depth.is_none() && (top.depth != start || top.body.outline().is_junction(top.pc));
            if is_at_stop || self.forks.len() > forks || self.fuel <= 0 {
                return Event::Paused;
            }
        }
    }
}

/// Whether `method` is a static initializer of the JDK's, or compiles a pattern. Their loops and recursions nearly always
/// run on constants, and an invariant for them would lose what they build.
fn is_set_up(method: &Method) -> bool {
    let compiles_pattern = || &*method.class.name == "java/util/regex/Pattern" && &*method.info.name == "<init>";
    method.class.origin != Origin::Program && (method.is_initializer() || compiles_pattern())
}

impl State {
    pub fn position(&self) -> Position {
        let top = &self.stack.top;
        Position { depth: top.depth, method: MethodId(top.method.class.id, top.method.index), pc: top.pc }
    }

    /// The last instruction of the loop at whose head this state is, if it is at one.
    pub fn loop_end(&self) -> Option<Pc> {
        self.stack.top.body.outline().loop_end(self.stack.top.pc)
    }

    pub fn is_in_program(&self) -> bool {
        self.stack.top.method.class.origin == Origin::Program
    }

    /// The line that the state is at, if that is in the program's own code.
    pub fn own_location(&self) -> Option<Location> {
        self.is_in_program().then(|| self.stack.top.location())
    }

    /// Whether no JDK code on the stack can be working on the inside of a string or builder.
    pub fn strings_are_whole(&self) -> bool {
        !self
            .stack
            .frames()
            .map(|frame| frame.method.class)
            .any(|class| class.origin == Origin::Jdk && class.package() == "java/lang" && class.name.contains("String"))
    }

    pub fn member_count(&self) -> usize {
        self.members.len()
    }

    /// How many frames the running method has.
    pub fn recursion_depth(&self) -> usize {
        self.stack.frames().filter(|frame| std::ptr::eq(frame.method, self.stack.top.method)).count()
    }

    /// Every variable that this state has made has a lower number.
    pub fn variable_count(&self) -> u32 {
        self.next_variable
    }

    /// The numbers in the code of the running method and of the program's methods that called it, innermost first.
    pub fn constants_in_code(&self) -> Vec<Const> {
        let callers = self.stack.frames().skip(1).filter(|frame| frame.method.class.origin == Origin::Program);
        let instructions =
            [&self.stack.top].into_iter().chain(callers.take(2)).flat_map(|frame| &frame.body.code.instructions);
        let constant = |instruction: &Instruction| match *instruction {
            Instruction::Int(value) => Some(Const::Int(value)),
            Instruction::Long(value) => Some(Const::Long(value)),
            Instruction::Float(value) => Some(Const::Float(value)),
            Instruction::Double(value) => Some(Const::Double(value)),
            _ => None,
        };
        instructions.filter_map(constant).collect()
    }

    /// This state, which has just entered a method, as if `outer` had made the call. It has the same method on top.
    pub fn as_called_from(&self, outer: &Self) -> Self {
        let mut moved = self.in_frames_of(outer);
        moved.stack.copy_locals(&self.stack);
        moved
    }

    /// This heap and path, with the stack of `other`.
    pub fn in_frames_of(&self, other: &Self) -> Self {
        Self { stack: other.stack.clone(), anchors: other.anchors.clone(), ..self.clone() }
    }

    /// Takes the stack to be so deep that any call may overflow.
    pub fn assume_deep_stack(&mut self) {
        self.stack.top.bytes = self.stack.top.bytes.max(SAFE_STACK_BYTES);
    }

    /// What this state, which has left the method that `entry` had just entered, got from it: a number, or nothing for
    /// `void`. The outer `None` stands for an exception or a reference.
    pub fn result_of(&self, entry: &Self) -> Option<Option<Term>> {
        let (method, call) = (entry.stack.top.method, entry.stack.frames().nth(1)?);
        let top = &self.stack.top;
        let is_handler = top.body.code.handlers.iter().any(|handler| handler.target == top.pc);
        if top.depth != call.depth || top.pc != call.pc + 1 || is_handler {
            return None;
        }
        match method.result_slots {
            0 => Some(None),
            slots => self.stack.peek(slots - 1).term().ok().map(Some),
        }
    }

    /// Returns from the method that this state has just entered, without running it.
    pub fn return_with(mut self, result: Option<Term>) -> Option<Self> {
        let top = self.stack.top;
        if top.kind != crate::state::FrameKind::Call {
            return None;
        }
        self.stack.leave().ok()?;
        self.stack.push_slots(result.map_or(Value::Void, Value::from), top.method.result_slots);
        self.stack.top.pc += 1;
        Some(self)
    }
}
