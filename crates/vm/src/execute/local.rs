//! The inner loop: instructions that cannot throw, fork or call, run with the frame's position in registers.
//!
//! Moving slots about is defined only here. The rest are short cuts for constants, and decline everything else before
//! they change anything.

use super::slots_of;
use crate::link::Body;
use crate::machine::Machine;
use crate::state::{Heap, Ref, Slot, Slots, Value, Window};
use beanproof_classes::{Condition, Instruction, Pc};
use beanproof_lang::{Arith, Primitive};
use beanproof_term::{Const, concrete};

struct Registers<'a> {
    slots: &'a mut [Slot],
    base: usize,
    height: usize,
    pc: Pc,
    body: &'static Body,
    heap: &'a Heap,
    /// Whether trials or coverage want to hear of each comparison.
    is_observed: bool,
}

impl Machine {
    /// Runs on until the fuel or the room for operands ends, or an instruction declines. That one has been paid for.
    #[inline(always)]
    pub(super) fn run_in_frame(&mut self) -> Option<&'static Instruction> {
        let (body, pc) = (self.state.stack.top.body, self.state.stack.top.pc);
        let Window { slots, base, height } = self.state.stack.window();
        let is_observed = self.probe.is_some() || self.coverage.is_some();
        let mut frame = Registers { slots, base, height, pc, body, heap: &self.state.heap, is_observed };
        let (instructions, mut fuel) = (&body.code.instructions[..], self.fuel);
        let mut declined = None;
        while fuel > 0 && frame.height + Window::ROOM <= frame.slots.len() {
            fuel -= 1;
            let instruction = &instructions[frame.pc as usize];
            if frame.execute(instruction).is_none() {
                declined = Some(instruction);
                break;
            }
        }
        let (height, pc) = (frame.height, frame.pc);
        self.state.stack.set_height(height);
        (self.state.stack.top.pc, self.fuel) = (pc, fuel);
        declined
    }
}

impl Registers<'_> {
    #[inline(always)]
    fn execute(&mut self, instruction: &Instruction) -> Option<()> {
        use Instruction as I;
        use Primitive::{Double, Float, Int, Long};
        match *instruction {
            I::Nop => {}
            I::Null => self.replace(0, Value::NULL, 1)?,
            I::Int(value) => self.replace(0, Value::Int(value), 1)?,
            I::Long(value) => self.replace(0, Value::Long(value), 2)?,
            I::Float(value) => self.replace(0, Value::Float(value), 1)?,
            I::Double(value) => self.replace(0, Value::Double(value), 2)?,
            I::Load(index) => self.push_copy(self.local(index), 1)?,
            I::LoadWide(index) => self.push_copy(self.local(index), 2)?,
            I::Store(index) => self.store(index, 1)?,
            I::StoreWide(index) => self.store(index, 2)?,
            I::Pop => self.height = self.height.checked_sub(1)?,
            I::Pop2 => self.height = self.height.checked_sub(2)?,
            I::Dup => self.push_copy(self.below(1), 1)?,
            I::DupX1 => self.duplicate(1, 1)?,
            I::DupX2 => self.duplicate(1, 2)?,
            I::Dup2 => self.push_copy(self.below(2), 2)?,
            I::Dup2X1 => self.duplicate(2, 1)?,
            I::Dup2X2 => self.duplicate(2, 2)?,
            I::Swap => self.slots.get_mut(self.height.checked_sub(2)?..self.height)?.reverse(),
            I::Goto(target) => return self.branch(0, true, target),

            I::Increment(index, by) => {
                let sum =
                    concrete::arith(Arith::Add, self.slots.number(self.local(index), Int)?, Const::Int(by.into()));
                self.slots[self.local(index)] = Slot::pack(sum.into())[0];
            }
            // Each type gets code of its own.
            I::Arith(Int, operator) => self.arith(Int, operator)?,
            I::Arith(Long, operator) => self.arith(Long, operator)?,
            I::Arith(Float, operator) => self.arith(Float, operator)?,
            I::Arith(Double, operator) => self.arith(Double, operator)?,
            I::Convert { from, to } => {
                let operand = self.slots.number(self.below(slots_of(from)), from)?;
                self.replace(slots_of(from), concrete::convert(operand, to).into(), slots_of(to))?;
            }
            I::If(condition, target) => return self.compare(1, condition, 0, target),
            I::IfCompare(condition, target) => return self.compare(2, condition, self.int(1)?, target),
            I::IfNull(target) => return self.branch(1, self.reference(1)?.is_null(), target),
            I::IfNonNull(target) => return self.branch(1, !self.reference(1)?.is_null(), target),
            I::ArrayLength => self.replace(1, self.heap.find(self.reference(1)?)?.as_array()?.length, 1)?,
            I::ArrayLoad(element) => {
                let cells = self.heap.find(self.reference(2)?)?.as_array()?.listed()?;
                self.replace(2, cells.get(self.int(1)? as usize)?, element.map_or(1, slots_of))?;
            }
            I::GetField(index) => {
                let link = self.body.plain_instance_field(index)?;
                match *self.heap.find(self.reference(1)?)?.fields()?.get(link.field.slot)? {
                    Value::Void | Value::Choice(_) => return None,
                    value => self.replace(1, value, link.slots)?,
                }
            }
            _ => return None,
        }
        self.pc += 1;
        Some(())
    }

    #[inline(always)]
    fn local(&self, index: u16) -> usize {
        self.base + usize::from(index)
    }

    /// Where the topmost `slots` slots start.
    #[inline(always)]
    fn below(&self, slots: usize) -> usize {
        self.height.wrapping_sub(slots)
    }

    #[inline(always)]
    fn int(&self, depth: usize) -> Option<i32> {
        self.slots.number(self.below(depth), Primitive::Int).map(|number| number.bits() as i32)
    }

    #[inline(always)]
    fn reference(&self, depth: usize) -> Option<Ref> {
        self.slots.reference(self.below(depth))
    }

    /// Replaces the topmost `operands` slots by a result of `slots` slots.
    #[inline(always)]
    fn replace(&mut self, operands: usize, result: Value, slots: usize) -> Option<()> {
        let (start, [low, high]) = (self.below(operands), Slot::pack(result));
        *self.slots.get_mut(start)? = low;
        if slots > 1 {
            self.slots[start + 1] = high;
        }
        self.height = start + slots;
        Some(())
    }

    #[inline(always)]
    fn copy(&mut self, from: usize, to: usize, count: usize) -> Option<()> {
        for offset in 0..count {
            let slot = *self.slots.get(from + offset)?;
            *self.slots.get_mut(to + offset)? = slot;
        }
        Some(())
    }

    #[inline(always)]
    fn push_copy(&mut self, from: usize, count: usize) -> Option<()> {
        self.copy(from, self.height, count)?;
        self.height += count;
        Some(())
    }

    #[inline(always)]
    fn store(&mut self, index: u16, count: usize) -> Option<()> {
        self.copy(self.below(count), self.local(index), count)?;
        self.height -= count;
        Some(())
    }

    /// Copies the top `count` slots to below the `skipped` slots under them.
    #[inline(always)]
    fn duplicate(&mut self, count: usize, skipped: usize) -> Option<()> {
        let start = self.height.checked_sub(count + skipped)?;
        self.push_copy(start + skipped, count)?;
        self.slots[start..self.height].rotate_right(count);
        Some(())
    }

    #[inline(always)]
    fn arith(&mut self, operands: Primitive, operator: Arith) -> Option<()> {
        let right_type = operator.right_type(operands);
        let (slots, right_slots) = (slots_of(operands), slots_of(right_type));
        let left = self.slots.number(self.below(slots + right_slots), operands)?;
        let right = self.slots.number(self.below(right_slots), right_type)?;
        if matches!((operator, right), (Arith::Div | Arith::Rem, Const::Int(0) | Const::Long(0))) {
            return None;
        }
        self.replace(slots + right_slots, concrete::arith(operator, left, right).into(), slots)
    }

    #[inline(always)]
    fn compare(&mut self, operands: usize, condition: Condition, right: i32, target: Pc) -> Option<()> {
        self.branch(operands, condition.holds(self.int(operands)?, right), target)
    }

    #[inline(always)]
    fn branch(&mut self, operands: usize, taken: bool, target: Pc) -> Option<()> {
        if operands > 0 && self.is_observed {
            return None;
        }
        self.height -= operands;
        self.pc = if taken { target } else { self.pc + 1 };
        Some(())
    }
}
