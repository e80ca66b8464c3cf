//! What each instruction does, to concrete and symbolic values alike.

mod arrays;
mod capacity;
mod identity;
mod initialize;
mod invoke;
mod objects;
mod operators;
mod shortcut;
mod throw;

pub use shortcut::Shortcut;
pub use throw::JVM_MESSAGE;

pub(crate) use operators::arith;

pub(crate) use capacity::SAFE_STACK_BYTES;

use crate::machine::Machine;
use crate::state::Value;
use crate::stop::{Event, Step, Stop};
use beanproof_classes::{Instruction, Pc};
use beanproof_lang::{Arith, Primitive};

fn slots_of(primitive: Primitive) -> usize {
    1 + usize::from(primitive.is_wide())
}

impl Machine {
    pub(crate) fn interpret(&mut self) -> Event {
        loop {
            let Err(stop) = self.run_instructions() else { return Event::Paused };
            if let Some(event) = self.recover(stop) {
                return event;
            }
        }
    }

    /// Runs one instruction.
    pub(crate) fn interpret_one(&mut self) -> Option<Event> {
        let rest = std::mem::replace(&mut self.fuel, 1) - 1;
        let outcome = self.run_instruction();
        self.fuel += rest;
        self.recover(outcome.err()?)
    }

    /// Goes to the handler of a thrown exception. Only an event ends the run.
    fn recover(&mut self, mut stop: Stop) -> Option<Event> {
        loop {
            stop = match stop {
                Stop::Detour => return None,
                Stop::Event(event) => return Some(*event),
                Stop::Throw(exception) => self.unwind(exception).err()?,
            };
        }
    }

    fn run_instructions(&mut self) -> Step {
        while self.fuel > 0 {
            self.take_shortcuts();
            self.run_instruction()?;
        }
        Ok(())
    }

    #[inline(always)]
    fn run_instruction(&mut self) -> Step {
        self.fuel -= 1;
        let frame = &self.state.stack.top;
        self.execute(&frame.body.code.instructions[frame.pc as usize])
    }

    #[inline(always)]
    fn execute(&mut self, instruction: &Instruction) -> Step {
        use Instruction as I;
        let stack = &mut self.state.stack;
        match *instruction {
            I::Nop => {}
            I::Null => stack.push(Value::NULL),
            I::Int(value) => stack.push(Value::Int(value)),
            I::Long(value) => stack.push_slots(Value::Long(value), 2),
            I::Float(value) => stack.push(Value::Float(value)),
            I::Double(value) => stack.push_slots(Value::Double(value), 2),
            I::Constant(index) => {
                let value = self.linked_constant(index)?;
                self.state.stack.push(value);
            }
            I::Load(index) => stack.push(stack.local(index)),
            I::LoadWide(index) => stack.push_slots(stack.local(index), 2),
            I::Store(index) => {
                stack.set_local(index, stack.peek(0));
                stack.discard(1);
            }
            I::StoreWide(index) => {
                stack.set_local(index, stack.peek(1));
                stack.discard(2);
            }
            I::Increment(index, by) => {
                stack.set_local(index, operators::arith(Arith::Add, stack.local(index), Value::Int(by.into()))?);
            }
            I::Pop => stack.discard(1),
            I::Pop2 => stack.discard(2),
            I::Dup => stack.push(stack.peek(0)),
            I::DupX1 => stack.duplicate(1, 1),
            I::DupX2 => stack.duplicate(1, 2),
            I::Dup2 => stack.duplicate(2, 0),
            I::Dup2X1 => stack.duplicate(2, 1),
            I::Dup2X2 => stack.duplicate(2, 2),
            I::Swap => {
                stack.duplicate(1, 1);
                stack.discard(1);
            }
            I::Arith(operands, operator) => self.arith(operands, operator)?,
            I::Negate(operand) => {
                let slots = slots_of(operand);
                stack.replace(slots, operators::negate(stack.peek(slots - 1))?, slots);
            }
            I::Convert { from, to } => {
                stack.replace(slots_of(from), stack.peek(slots_of(from) - 1).convert(to)?, slots_of(to));
            }
            I::Compare { operands, unordered } => {
                let slots = slots_of(operands);
                let (left, right) = (stack.peek(2 * slots - 1), stack.peek(slots - 1));
                stack.replace(2 * slots, operators::compare(left, right, unordered)?, 1);
                self.note_compared(left, right);
            }
            I::If(condition, target) => {
                let value = stack.peek(0);
                let holds = self.holds(condition, value, Value::Int(0))?;
                self.note_branch(value, Value::Int(0), holds);
                return self.branch(1, holds, target);
            }
            I::IfCompare(condition, target) => {
                let (left, right) = (stack.peek(1), stack.peek(0));
                let holds = self.holds(condition, left, right)?;
                self.note_branch(left, right, holds);
                return self.branch(2, holds, target);
            }
            I::IfSame(target) | I::IfNotSame(target) => {
                let (left, right) = (stack.peek(1).reference()?, stack.peek(0).reference()?);
                let same = self.is_same(left, right)?;
                return self.branch(2, same == matches!(instruction, I::IfSame(_)), target);
            }
            I::IfNull(target) | I::IfNonNull(target) => {
                let is_null = stack.peek(0).reference()?.is_null();
                return self.branch(1, is_null == matches!(instruction, I::IfNull(_)), target);
            }
            I::Goto(target) => return self.branch(0, true, target),
            I::Jsr(target) => {
                stack.push(Value::Int(stack.top.pc as i32 + 1));
                return self.branch(0, true, target);
            }
            I::Ret(index) => {
                return match stack.local(index) {
                    Value::Int(target) if (target as usize) < stack.top.body.code.instructions.len() => {
                        self.branch(0, true, target as Pc)
                    }
                    other => Err(other.mismatch("a return address")),
                };
            }
            I::Switch(index) => {
                let (table, key) = (&stack.top.body.code.switches[usize::from(index)], stack.peek(0));
                let target = self.switch_target(table, key)?;
                self.note_switch(key, table.cases.iter().map(|case| case.0));
                return self.branch(1, true, target);
            }
            I::Return(slots) => return self.return_from_method(slots.into()),
            I::InvokeVirtual(index) | I::InvokeInterface(index) => return self.invoke_virtual(index),
            I::InvokeSpecial(index) => return self.invoke_special(index),
            I::InvokeStatic(index) => return self.invoke_static(index),
            I::InvokeDynamic(index) => {
                let target = self.linked_call_site(index)?;
                return self.invoke(target);
            }
            I::GetStatic(index) => self.get_static(index)?,
            I::PutStatic(index) => self.put_static(index)?,
            I::GetField(index) => self.get_field(index)?,
            I::PutField(index) => self.put_field(index)?,
            I::New(index) => self.new_object(index)?,
            I::NewAssertionError(index) => {
                self.fail_assertion()?;
                self.new_object(index)?;
            }
            I::CheckCast(index) => self.check_cast(index)?,
            I::InstanceOf(index) => self.instance_of(index)?,
            I::MonitorEnter => self.enter_monitor()?,
            I::MonitorExit => self.exit_monitor()?,
            I::NewArray { class, dimensions } => self.new_array(class, dimensions.into())?,
            I::ArrayLength => self.array_length()?,
            I::ArrayLoad(element) => self.array_load(element.map_or(1, slots_of))?,
            I::ArrayStore(element) => self.array_store(element.map_or(1, slots_of))?,
            I::Throw => return Err(Stop::Throw(self.non_null(self.state.stack.peek(0))?)),
        }
        self.state.stack.top.pc += 1;
        Ok(())
    }

    #[inline(always)]
    fn branch(&mut self, operands: usize, taken: bool, target: Pc) -> Step {
        let next = if taken { target } else { self.state.stack.top.pc + 1 };
        if operands > 0 {
            self.note_jump(next);
        }
        self.state.stack.discard(operands);
        self.state.stack.top.pc = next;
        Ok(())
    }
}
