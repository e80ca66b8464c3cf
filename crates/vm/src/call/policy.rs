//! Which exceptions are findings: the accidents, and not what the code throws on purpose or for a caller's null.

use super::Ending;
use crate::link::{Class, Origin};
use crate::machine::Machine;
use crate::natives::below_construction;
use crate::state::{Frame, Object, Ref, Role, Slots, Value};
use crate::stop::{Event, Failure, Step, Stop};
use beanproof_classes::{FieldType, Instruction};
use beanproof_contract::{Policy, ReasonCode};

const RUNTIME_EXCEPTION: &str = "java/lang/RuntimeException";
pub(crate) const NULL_POINTER: &str = "java/lang/NullPointerException";

impl Machine {
    /// Ends the execution with `failure`, unless that is one of a checked call's and no news.
    pub(crate) fn fail(&self, failure: Failure) -> Step {
        // What goes wrong on the way to the call belongs to another method.
        if self.checking.is_some() && !self.state.entered_main {
            return Ok(());
        }
        Err(if self.ignores(&failure) { Event::Finished } else { Event::Failed(failure) }.into())
    }

    /// From now on this failure ends an execution as if it were none.
    pub fn ignore(&mut self, failure: &Failure) {
        self.checking.iter_mut().for_each(|checking| checking.known_failures.push(failure.clone()));
    }

    pub fn ignores(&self, failure: &Failure) -> bool {
        self.checking.as_ref().is_some_and(|checking| checking.known_failures.contains(failure))
    }

    /// Whether `exception`, which leaves a checked call, is no finding even if it is a `RuntimeException`.
    pub(crate) fn excuse(&mut self, exception: Ref) -> Step<bool> {
        let Some(checking) = &self.checking else { return Ok(false) };
        let object = self.state.heap.get(exception)?;
        let frames = if let Role::Trace(frames) = &object.role { &frames[..] } else { &[] };
        let is_counted = checking.policy == Policy::EveryException;
        let is_meant = match object.class {
            class if class.extends("java/lang/Error") => return Ok(false),
            class if class.extends(RUNTIME_EXCEPTION) => !is_counted && is_deliberate(class, frames),
            _ => true,
        };
        let is_callers_fault = !is_counted && &*object.class.name == NULL_POINTER && !self.state.call.met_own_null;
        self.state.call.ending = is_meant.then_some(Ending::Threw);
        Ok(is_meant || is_callers_fault)
    }

    /// A proof takes each object to come from a constructor that returned. One that throws must leave none behind.
    pub(crate) fn rule_out_escape(&mut self) -> Step {
        if !self.checking.as_ref().is_some_and(|checking| checking.is_general) {
            return Ok(());
        }
        let has_escaped = |object: &Object| {
            object.class.origin == Origin::Program
                && matches!(object.role, Role::Plain)
                && !object.class.extends("java/lang/Throwable")
        };
        let mut made = self.reachable().into_iter().filter(|object| !object.is_fixed());
        if made.any(|object| self.state.heap.find(object).is_some_and(has_escaped)) {
            return Err(Stop::stuck(ReasonCode::MutableState, "a constructor hands out its object, and then throws"));
        }
        Ok(())
    }

    /// Runs while a `NullPointerException` is constructed by code that has tested for null, or by a native.
    pub(crate) fn blame_null(&mut self, class: &'static Class) {
        if self.checking.is_none() || &*class.name != NULL_POINTER {
            return;
        }
        let is_construction =
            |frame: &Frame| class.is_subtype_of(frame.method.class) && frame.method.class.superclass.is_some();
        let Some((maker, slots)) = self.state.stack.frames_with_slots().find(|(frame, _)| !is_construction(frame))
        else {
            return;
        };
        // The machine has laid the blame for what it raises itself, and the program's own is thrown on purpose.
        if maker.method.class.origin == Origin::Program || maker.method.class.name.starts_with("beanproof/Function") {
            return;
        }
        let types = maker.method.argument_types().unwrap_or_default();
        let starts = types.iter().scan(0, |slot, own| Some(std::mem::replace(slot, *slot + own.slots())));
        let references = starts
            .zip(&types)
            .filter(|(_, own)| matches!(own, FieldType::Reference(_)))
            .map(|(slot, _)| slots.value(slot));
        let mut doubtful =
            references.filter(|value| !matches!(value, Value::Ref(object) if !object.is_null())).peekable();
        let is_tried = |value: Value| matches!(value, Value::Ref(null) if null.is_tried_null());
        self.state.call.met_own_null |= doubtful.peek().is_none() || !doubtful.all(is_tried);
    }
}

fn is_deliberate(class: &'static Class, trace: &[Frame]) -> bool {
    let is_of_program = |class: &Class| class.host.unwrap_or(class).origin == Origin::Program;
    let own_frames = || trace.iter().filter(|frame| frame.method.class.origin == Origin::Program);
    let is_declared = |frame: &Frame| {
        // A clause for all unchecked exceptions says nothing of any one.
        let mut unchecked = class.lineage().take_while(|class| &*class.name != RUNTIME_EXCEPTION);
        unchecked.any(|class| frame.method.info.exceptions.contains(&class.name))
    };
    class.origin == Origin::Program
        || below_construction(trace, class).next().is_some_and(|maker| is_of_program(maker.method.class))
        || own_frames().next().is_some_and(calls_precondition)
        || own_frames().any(is_declared)
}

/// Whether the frame is in a call of a JDK method that is there to throw.
fn calls_precondition(frame: &Frame) -> bool {
    let code = &frame.body.code;
    let Instruction::InvokeStatic(called) = code.instructions[frame.pc as usize] else { return false };
    let called = &code.methods[usize::from(called)];
    match &*called.class {
        // With a `dup`, it is the compiler's test, as for `x::method`.
        "java/util/Objects" if &*called.name == "requireNonNull" => {
            code.instructions[frame.pc.saturating_sub(1) as usize] != Instruction::Dup
        }
        "java/util/Objects" => matches!(&*called.name, "checkIndex" | "checkFromToIndex" | "checkFromIndexSize"),
        "java/lang/Math" | "java/lang/StrictMath" => called.name.ends_with("Exact"),
        _ => false,
    }
}
