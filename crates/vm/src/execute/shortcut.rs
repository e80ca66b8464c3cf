//! Short cuts: an instruction that cannot throw, fork or call, fused with those that fetch its operands and store its
//! result.
//!
//! A short cut names slots by their place in the frame. It is made when its first instruction first runs, and holds for
//! every later run, since verified code has one stack height at each instruction.

mod run;

use super::slots_of;
use crate::link::{Body, Class};
use crate::state::{Slot, Value};
use beanproof_classes::{Condition, Instruction, Pc};
use beanproof_lang::{Arith, Primitive};
use beanproof_term::Const;
use std::cell::OnceCell;

/// A slot, counted from the frame's first local.
type Place = u32;

/// An entry of [`Body::shortcuts`]. Following one takes a single load, which sets the pace of the inner loop.
type Link = &'static OnceCell<Shortcut>;

pub struct Shortcut {
    action: Action,
    /// Where the result goes.
    to: Place,
    /// The height of the frame before and after.
    start_height: Place,
    height: Place,
    next: Link,
    /// How many instructions it stands for: 0 if the instruction has no short cut.
    length: u8,
}

#[derive(Clone, Copy)]
enum Operand {
    At(Place),
    Constant(Const),
}

#[derive(Clone, Copy)]
#[repr(u8)]
enum Action {
    Nothing,
    Copy(Place),
    CopyWide(Place),
    Set(Slot),
    SetWide([Slot; 2]),
    // One for each type, which saves a second dispatch.
    Int(Arith, Place, Operand),
    Long(Arith, Place, Operand),
    Float(Arith, Place, Operand),
    Double(Arith, Place, Operand),
    Convert { from: Primitive, to: Primitive, operand: Place },
    Branch { condition: Condition, left: Place, target: Link, right: Operand },
    BranchOnNull { if_null: bool, reference: Place, target: Link },
    Cast(Place, &'static Class),
    Length(Place),
    Element { is_wide: bool, array: Place, index: Operand },
    SetElement { element: Primitive, array: Place, index: Place, number: Operand },
    Field { is_wide: bool, object: Place, slot: u32 },
}

/// The most operands that an instruction with a short cut takes.
const MOST_OPERANDS: usize = 3;

/// What `instruction` pushes and how many slots that takes, if it does nothing else.
fn fetched(instruction: &Instruction) -> Option<(Operand, usize)> {
    Some(match *instruction {
        Instruction::Load(local) => (Operand::At(local.into()), 1),
        Instruction::LoadWide(local) => (Operand::At(local.into()), 2),
        Instruction::Int(number) => (Operand::Constant(Const::Int(number)), 1),
        Instruction::Long(number) => (Operand::Constant(Const::Long(number)), 2),
        Instruction::Float(number) => (Operand::Constant(Const::Float(number)), 1),
        Instruction::Double(number) => (Operand::Constant(Const::Double(number)), 2),
        _ => return None,
    })
}

/// Reads code, and follows what it does to the operand stack.
struct Fuser {
    body: &'static Body,
    pc: Pc,
    height: Place,
    /// The topmost operands, which are not on the stack yet.
    pending: Vec<(Operand, usize)>,
    /// Whether the code needs a field or class that has not been resolved yet.
    is_early: bool,
}

impl Shortcut {
    /// Makes the short cut that starts at `pc`, where the frame has `height` slots, unless it is too early to tell.
    #[cold]
    fn make(body: &'static Body, pc: Pc, height: Place) {
        if let Some(made) = Self::starting_at(body, pc, height) {
            body.shortcuts[pc as usize].get_or_init(|| made);
        }
    }

    fn starting_at(body: &'static Body, pc: Pc, height: Place) -> Option<Self> {
        let rest = body.code.instructions.get(pc as usize..)?;
        let pending: Vec<_> = rest.iter().take(MOST_OPERANDS).map_while(fetched).collect();
        let first = pending.first().copied();
        let mut fuser = Fuser { body, pc: pc + pending.len() as Pc, height, pending, is_early: false };
        let fused = fuser.consume().filter(|_| fuser.pending.is_empty());
        let (action, result_slots) = match (fused, first) {
            _ if fuser.is_early => return None,
            (Some(fused), _) => fused,
            (None, Some((operand, slots))) => {
                (fuser.pc, fuser.height) = (pc + 1, height);
                (moved(operand, slots), slots)
            }
            (None, None) => {
                (fuser.pc, fuser.height) = (pc, height);
                (Action::Nothing, 0)
            }
        };
        fuser.finish(pc, height, action, result_slots)
    }
}

fn moved(operand: Operand, slots: usize) -> Action {
    match (operand, slots) {
        (Operand::At(from), 1) => Action::Copy(from),
        (Operand::At(from), _) => Action::CopyWide(from),
        (Operand::Constant(number), 1) => Action::Set(Slot::pack(number.into())[0]),
        (Operand::Constant(number), _) => Action::SetWide(Slot::pack(number.into())),
    }
}

impl Fuser {
    fn peek(&self) -> Option<Instruction> {
        self.body.code.instructions.get(self.pc as usize).copied()
    }

    fn link(&self, pc: Pc) -> Option<Link> {
        self.body.shortcuts.get(pc as usize)
    }

    fn pop(&mut self, slots: usize) -> Option<Operand> {
        match self.pending.pop() {
            Some((operand, own_slots)) => (own_slots == slots).then_some(operand),
            None => {
                self.height = self.height.checked_sub(slots as Place)?;
                Some(Operand::At(self.height))
            }
        }
    }

    fn pop_place(&mut self, slots: usize) -> Option<Place> {
        if let Operand::At(place) = self.pop(slots)? { Some(place) } else { None }
    }

    /// Takes the instruction that uses the pending operands. Gives what it does, and the slots of its result.
    fn consume(&mut self) -> Option<(Action, usize)> {
        use Instruction as I;
        let instruction = self.peek()?;
        let consumed = match instruction {
            // These leave their instruction to `finish`.
            I::Goto(_) => return Some((Action::Nothing, 0)),
            I::Store(_) => return Some((moved(self.pop(1)?, 1), 1)),
            I::StoreWide(_) => return Some((moved(self.pop(2)?, 2), 2)),
            I::Null => (Action::Set(Slot::pack(Value::NULL)[0]), 1),
            I::Dup => (Action::Copy(self.height.checked_sub(1)?), 1),
            I::Pop => (self.pop(1).and(Some(Action::Nothing))?, 0),
            I::Increment(local, by) => {
                (Action::Int(Arith::Add, local.into(), Operand::Constant(Const::Int(by.into()))), 0)
            }
            I::Arith(operands, operator) => {
                let right = self.pop(slots_of(operator.right_type(operands)))?;
                let in_type = match operands {
                    Primitive::Long => Action::Long,
                    Primitive::Float => Action::Float,
                    Primitive::Double => Action::Double,
                    _ => Action::Int,
                };
                (in_type(operator, self.pop_place(slots_of(operands))?, right), slots_of(operands))
            }
            I::Convert { from, to } => {
                (Action::Convert { from, to, operand: self.pop_place(slots_of(from))? }, slots_of(to))
            }
            I::If(condition, target) | I::IfCompare(condition, target) => {
                let right = if let I::If(..) = instruction { Operand::Constant(Const::Int(0)) } else { self.pop(1)? };
                (Action::Branch { condition, left: self.pop_place(1)?, target: self.link(target)?, right }, 0)
            }
            I::IfNull(target) | I::IfNonNull(target) => {
                let if_null = matches!(instruction, I::IfNull(_));
                (Action::BranchOnNull { if_null, reference: self.pop_place(1)?, target: self.link(target)? }, 0)
            }
            I::CheckCast(index) => {
                let class = self.body.resolved_class(index);
                self.is_early = class.is_none();
                (Action::Cast(self.pop_place(1)?, class?), 1)
            }
            I::ArrayLength => (Action::Length(self.pop_place(1)?), 1),
            I::ArrayLoad(element) => {
                let (index, slots) = (self.pop(1)?, element.map_or(1, slots_of));
                (Action::Element { is_wide: slots > 1, array: self.pop_place(1)?, index }, slots)
            }
            I::ArrayStore(Some(element)) => {
                let (number, index) = (self.pop(slots_of(element))?, self.pop_place(1)?);
                (Action::SetElement { element, array: self.pop_place(1)?, index, number }, 0)
            }
            I::GetField(index) => {
                let link = self.body.resolved_field(index);
                self.is_early = link.is_none();
                let link = link.filter(|link| link.guard.is_none() && !link.field.is_static())?;
                let slot = link.field.slot as u32;
                (Action::Field { is_wide: link.slots > 1, object: self.pop_place(1)?, slot }, link.slots)
            }
            _ => return None,
        };
        self.pc += 1;
        Some(consumed)
    }

    /// Takes in a store of the result, and then a `goto`.
    fn finish(mut self, start: Pc, start_height: Place, action: Action, result_slots: usize) -> Option<Shortcut> {
        let to = match (action, result_slots, self.peek()) {
            (_, 1, Some(Instruction::Store(local))) | (_, 2, Some(Instruction::StoreWide(local))) => {
                self.pc += 1;
                local.into()
            }
            // An increment has no result on the stack.
            (Action::Int(_, local, _), 0, _) => local,
            _ => {
                self.height += result_slots as Place;
                self.height - result_slots as Place
            }
        };
        let is_branch = matches!(action, Action::Branch { .. } | Action::BranchOnNull { .. });
        let (next, length) = match self.peek() {
            Some(Instruction::Goto(target)) if !is_branch => (target, self.pc + 1 - start),
            _ => (self.pc, self.pc - start),
        };
        Some(Shortcut { action, to, start_height, height: self.height, next: self.link(next)?, length: length as u8 })
    }
}
