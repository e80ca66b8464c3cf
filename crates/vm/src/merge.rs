//! Static JDK methods from numbers to a number, as one term, so that a call does not fork.
//!
//! A method is explored once, on parameters of its own and with no path condition. Its purity is observed: a path is
//! followed only while it computes, calls, and reads static fields and their tables. Any other path, such as one that
//! throws, is left out, and a call that takes it runs the bytecode.

use crate::execute::SAFE_STACK_BYTES;
use crate::link::{Class, Field, Method, Origin};
use crate::machine::Machine;
use crate::natives::{Reply, is_exact_arithmetic};
use crate::state::{FrameKind, Object, Stack, State, Value};
use crate::stop::Step;
use beanproof_classes::{Access, FieldType, Instruction};
use beanproof_lang::Primitive;
use beanproof_solve::Path;
use beanproof_term::{Interval, Node, Sort, Term};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A method that needs more than this is not merged, since it most likely loops on its argument.
const MOST_PATHS: usize = 600;
const MOST_INSTRUCTIONS: u32 = 40_000;
/// What one explored instruction costs, in ordinary ones.
const INSTRUCTION_FUEL: i64 = 10;

/// A class, a method of it, and the narrowest types that hold its arguments.
type Key = (usize, usize, Vec<Primitive>);

#[derive(Default)]
pub struct Merger {
    /// `None` for a method that cannot be merged, or that is being explored.
    functions: FxHashMap<Key, Option<Rc<Function>>>,
    /// During an exploration, the condition taken at each fork.
    pub trail: Option<Vec<Term>>,
}

struct Function {
    outcome: Outcome,
    reads: Vec<Read>,
    stack_bytes: u32,
}

#[derive(Clone, Copy)]
struct Outcome {
    /// The arguments for which `value` is the result.
    covered: Term,
    value: Term,
}

/// A static field as the exploration saw it. The term serves only the states in which the field is still the same.
#[derive(Clone)]
struct Read {
    field: &'static Field,
    value: Value,
    object: Option<Rc<Object>>,
}

#[derive(Default)]
struct Exploration {
    reads: Vec<Read>,
    stack_bytes: u32,
    paths: usize,
    instructions: u32,
}

enum Abandoned {
    TooLarge,
    /// The class has to be initialized first.
    Needs(&'static Class),
}

pub fn is_candidate(method: &Method) -> bool {
    let is_primitive = |parameter: &FieldType| matches!(parameter, FieldType::Primitive(_));
    method.class.origin == Origin::Jdk
        && method.has(Access::STATIC)
        && !method.has(Access::NATIVE | Access::SYNCHRONIZED)
        && method.primitive_result.is_some()
        && method.signature().is_ok_and(|signature| signature.parameters.iter().all(is_primitive))
}

/// The native of each candidate.
pub fn call(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    if !arguments.iter().any(|argument| argument.is_symbolic()) || vm.merger.trail.is_some() {
        return Ok(Reply::Decline);
    }
    let arguments = arguments.iter().map(|argument| argument.term()).collect::<Step<Vec<_>>>()?;
    let outcome = vm.merged(method, &arguments)?.map(|function| function.apply(&arguments));
    Ok(match outcome {
        Some(Outcome { covered, value }) if vm.decide(covered) => Reply::Return(value.into()),
        _ => Reply::Decline,
    })
}

/// Parameters take the variable numbers that no execution reaches.
fn parameter(position: usize, primitive: Primitive) -> Term {
    Term::variable(u32::MAX - position as u32, primitive)
}

fn narrowest_type(argument: Term) -> Primitive {
    match argument.sort() {
        Sort::Int if argument.bounds().within(Interval::of_type(Primitive::Char)) => Primitive::Char,
        sort => sort.widest_type(),
    }
}

impl Function {
    fn apply(&self, arguments: &[Term]) -> Outcome {
        let argument = |term: Term| match term.node() {
            Node::Variable(id, _) => arguments.get((u32::MAX - id) as usize).copied(),
            _ => None,
        };
        Outcome { covered: self.outcome.covered.substitute(argument), value: self.outcome.value.substitute(argument) }
    }
}

/// `None` stands for a path that is left out.
fn join(condition: Term, then: Option<Outcome>, otherwise: Option<Outcome>) -> Option<Outcome> {
    match (then, otherwise) {
        (Some(then), Some(otherwise)) => Some(Outcome {
            covered: condition.ite(then.covered, otherwise.covered),
            value: condition.ite(then.value, otherwise.value),
        }),
        (Some(only), None) => Some(Outcome { covered: condition.and(only.covered), ..only }),
        (None, only) => only.map(|only| Outcome { covered: condition.negated().and(only.covered), ..only }),
    }
}

impl Machine {
    /// `target` as a function on terms, if it is merged and returns for all arguments of the types that `like` have.
    pub(crate) fn total_function(
        &mut self,
        target: &str,
        like: &[Term],
    ) -> Step<Option<impl Fn(&[Term]) -> Term + use<>>> {
        let method = self.loader.method(target)?;
        self.initialize(method.class)?;
        let function = self.merged(method, like)?.filter(|function| function.outcome.covered.as_bool() == Some(true));
        Ok(function.map(|function| move |arguments: &[Term]| function.apply(arguments).value))
    }

    fn merged(&mut self, method: &'static Method, arguments: &[Term]) -> Step<Option<Rc<Function>>> {
        match self.function(method, arguments) {
            Ok(function) => {
                Ok(function.filter(|function| self.state.stack.top.bytes + function.stack_bytes <= SAFE_STACK_BYTES))
            }
            // An initializer must not start at a depth or a moment at which it could fail.
            Err(class) if self.state.stack.top.bytes < SAFE_STACK_BYTES / 2 && !self.is_initializing() => {
                self.initialize(class).map(|()| None)
            }
            Err(_) => Ok(None),
        }
    }

    fn is_initializing(&self) -> bool {
        self.state.stack.frames().any(|frame| frame.kind == FrameKind::Initialization)
    }

    /// An error names a class that has to be initialized first.
    fn function(
        &mut self,
        method: &'static Method,
        arguments: &[Term],
    ) -> Result<Option<Rc<Function>>, &'static Class> {
        let key: Key = (method.class.id, method.index, arguments.iter().copied().map(narrowest_type).collect());
        if !self.merger.functions.contains_key(&key) {
            self.merger.functions.insert(key.clone(), None);
            match self.explore_method(method, &key.2) {
                Ok(function) => _ = self.merger.functions.insert(key.clone(), function.map(Rc::new)),
                Err(Abandoned::TooLarge) => {}
                Err(Abandoned::Needs(class)) => {
                    self.merger.functions.remove(&key);
                    return Err(class);
                }
            }
        }
        let Some(function) = self.merger.functions[&key].clone() else { return Ok(None) };
        if let Some(read) = function.reads.iter().find(|read| !self.is_initialized(read.field.class)) {
            return Err(read.field.class);
        }
        Ok(function.reads.iter().all(|read| self.is_unchanged(read)).then_some(function))
    }

    /// An object that is not an array only serves to select methods, so its class is all that matters.
    fn is_unchanged(&self, read: &Read) -> bool {
        let same_number = |one: Value, other: Value| one.constant().is_some() && one.constant() == other.constant();
        let Ok(now) = self.static_value(read.field) else { return false };
        let Value::Ref(reference) = now else { return same_number(now, read.value) };
        match (self.state.heap.find(reference), read.object.as_deref()) {
            (Some(now), Some(then)) if !std::ptr::eq(now, then) => {
                let [now_cells, then_cells] = [now, then].map(|object| object.array().ok().map(|array| array.listed()));
                now.class == then.class
                    && match (now_cells, then_cells) {
                        (Some(Some(now)), Some(Some(then))) => {
                            now.len() == then.len() && now.iter().zip(then.iter()).all(|(a, b)| same_number(a, b))
                        }
                        (now, _) => now.is_none(),
                    }
            }
            (now, then) => now.is_some() == then.is_some(),
        }
    }

    fn static_value(&self, field: &Field) -> Step<Value> {
        self.state.heap.get(field.class.statics)?.field(field.slot)
    }

    fn explore_method(&mut self, method: &'static Method, types: &[Primitive]) -> Result<Option<Function>, Abandoned> {
        let (Ok((_, implementation)), Ok(body)) = (self.implementation_of(method), method.body()) else {
            return Ok(None);
        };
        if !std::ptr::eq(implementation, method) {
            return Ok(None);
        }
        let mut stack = Stack::new(method, body);
        let mut slot = 0;
        for (position, &primitive) in types.iter().enumerate() {
            stack.set_local(slot, parameter(position, primitive).into());
            slot += 1 + u16::from(primitive.is_wide());
        }
        let start = State { path: Path::default(), trail: None, stack, ..self.state.clone() };
        let caller = std::mem::replace(&mut self.state, start);
        let saved = (self.fuel, self.forfeited, self.merger.trail.replace(Vec::new()), std::mem::take(&mut self.forks));
        let mut exploration = Exploration::default();
        let outcome = self.explore_paths(&mut exploration);
        self.state = caller;
        (self.fuel, self.forfeited, self.merger.trail, self.forks) = saved;
        self.spend(i64::from(exploration.instructions) * INSTRUCTION_FUEL);
        let Exploration { reads, stack_bytes, .. } = exploration;
        Ok(outcome?.map(|outcome| Function { outcome, reads, stack_bytes: stack_bytes + body.frame_bytes }))
    }

    /// Follows the running state and then its forks. It recurses at most [`MOST_PATHS`] deep.
    fn explore_paths(&mut self, exploration: &mut Exploration) -> Result<Option<Outcome>, Abandoned> {
        let mut outcome = self.follow_pure_path(exploration)?.map(|value| Outcome { covered: Term::bool(true), value });
        let trail = self.merger.trail.replace(Vec::new()).unwrap_or_default();
        let forks = std::mem::take(&mut self.forks);
        exploration.paths += forks.len();
        if exploration.paths > MOST_PATHS || forks.len() != trail.len() {
            return Err(Abandoned::TooLarge);
        }
        for (taken, fork) in trail.into_iter().zip(forks).rev() {
            self.state = fork.state;
            outcome = join(taken, outcome, self.explore_paths(exploration)?);
        }
        Ok(outcome)
    }

    /// The result, or `None` once the path does something that a term cannot stand for.
    fn follow_pure_path(&mut self, exploration: &mut Exploration) -> Result<Option<Term>, Abandoned> {
        use Instruction as I;
        loop {
            let top = self.state.stack.top;
            exploration.instructions += 1;
            exploration.stack_bytes = exploration.stack_bytes.max(top.bytes);
            if exploration.instructions > MOST_INSTRUCTIONS || self.forks.len() > MOST_PATHS {
                return Err(Abandoned::TooLarge);
            }
            let is_pure = match top.body.code.instructions[top.pc as usize] {
                I::Return(slots) if top.depth == 0 => {
                    let result = self.state.stack.peek(usize::from(slots).saturating_sub(1));
                    return Ok(result.narrow(top.method.primitive_result).and_then(Value::term).ok());
                }
                I::GetStatic(index) => self.note_read(index, exploration)?,
                I::InvokeStatic(index) => {
                    let Ok(callee) = self.linked_method(index, true) else { return Ok(None) };
                    self.need(callee.class)?;
                    if self.call_merged(callee, exploration)? {
                        continue;
                    }
                    is_exact_arithmetic(callee) || self.is_plain_bytecode(callee)
                }
                I::InvokeVirtual(index) => {
                    self.virtual_target(index).is_ok_and(|callee| self.is_plain_bytecode(callee))
                }
                I::Nop | I::Int(_) | I::Long(_) | I::Float(_) | I::Double(_) | I::Increment(..) => true,
                I::Load(_) | I::LoadWide(_) | I::Store(_) | I::StoreWide(_) | I::Pop | I::Pop2 | I::Dup | I::Dup2 => {
                    true
                }
                I::Arith(..) | I::Negate(_) | I::Convert { .. } | I::Compare { .. } => true,
                I::If(..) | I::IfCompare(..) | I::Goto(_) | I::Switch(_) | I::Return(_) => true,
                I::ArrayLength | I::ArrayLoad(Some(_)) => true,
                _ => false,
            };
            if !is_pure || self.interpret_one().is_some() {
                return Ok(None);
            }
        }
    }

    fn need(&self, class: &'static Class) -> Result<(), Abandoned> {
        if self.is_initialized(class) { Ok(()) } else { Err(Abandoned::Needs(class)) }
    }

    fn is_plain_bytecode(&mut self, method: &'static Method) -> bool {
        method.class.origin == Origin::Jdk
            && !method.has(Access::SYNCHRONIZED)
            && self.implementation_of(method).is_ok_and(|(native, implementation)| {
                std::ptr::eq(implementation, method) && (native.is_none() || method.is_merged.get())
            })
    }

    fn note_read(&mut self, index: u16, exploration: &mut Exploration) -> Result<bool, Abandoned> {
        let Some(link) = self.linked_field(index, true).ok().filter(|link| link.guard.is_none()) else {
            return Ok(false);
        };
        self.need(link.field.class)?;
        if exploration.reads.iter().any(|read| std::ptr::eq(read.field, link.field)) {
            return Ok(true);
        }
        let Some(value) = self.static_value(link.field).ok().filter(|value| !value.is_symbolic()) else {
            return Ok(false);
        };
        let object = value.reference().ok().and_then(|reference| self.state.heap.shared(reference));
        let is_constant = object
            .as_ref()
            .and_then(|object| object.array().ok())
            .is_none_or(|array| array.listed().is_some_and(|cells| cells.iter().all(|cell| cell.constant().is_some())));
        if is_constant {
            exploration.reads.push(Read { field: link.field, value, object });
        }
        Ok(is_constant)
    }

    /// Merges a call inside an exploration, so that paths add up and do not multiply. Tells whether it did.
    fn call_merged(&mut self, callee: &'static Method, exploration: &mut Exploration) -> Result<bool, Abandoned> {
        if !self.is_plain_bytecode(callee) || !callee.is_merged.get() {
            return Ok(false);
        }
        let slots = (0..callee.argument_slots).rev().map(|depth| self.state.stack.peek(depth));
        let arguments: Vec<Term> = slots.filter_map(|slot| slot.term().ok()).collect();
        let Some(function) = self.function(callee, &arguments).map_err(Abandoned::Needs)? else { return Ok(false) };
        let Outcome { covered, value } = function.apply(&arguments);
        if !self.decide(covered) {
            return Ok(false);
        }
        exploration.reads.extend(function.reads.iter().cloned());
        let stack = &mut self.state.stack;
        exploration.stack_bytes = exploration.stack_bytes.max(stack.top.bytes + function.stack_bytes);
        stack.replace(callee.argument_slots, value.into(), callee.result_slots);
        stack.top.pc += 1;
        Ok(true)
    }
}
