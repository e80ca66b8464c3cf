//! The inner loop. A short cut that meets a symbolic value, or would throw, declines before it changes anything.

use super::{Action, Link, Operand, Place, Shortcut};
use crate::execute::slots_of;
use crate::machine::Machine;
use crate::state::{Array, Heap, Slot, Slots, Value};
use beanproof_classes::Pc;
use beanproof_lang::{Arith, Primitive};
use beanproof_term::{Const, concrete};

struct Registers<'a> {
    /// From the running frame's first local on.
    slots: &'a mut [Slot],
    heap: &'a mut Heap,
    /// Whether trials or coverage want to hear of each comparison.
    is_observed: bool,
}

impl Machine {
    /// Takes short cuts until one declines or the fuel is spent.
    #[inline(always)]
    pub(in crate::execute) fn take_shortcuts(&mut self) {
        let (body, pc, mut fuel) = (self.state.stack.top.body, self.state.stack.top.pc, self.fuel);
        let (slots, mut height) = self.state.stack.top_slots();
        let mut link = &body.shortcuts[pc as usize];
        if link.get().is_some_and(|shortcut| shortcut.length == 0) {
            return;
        }
        let is_observed = self.probe.is_some() || self.coverage.is_some();
        let mut registers = Registers { slots, heap: &mut self.state.heap, is_observed };
        while let Some(shortcut) = link.get()
            && shortcut.length > 0
            && fuel > 0
            && let Some(next) = registers.take(shortcut)
        {
            debug_assert_eq!(height, shortcut.start_height);
            (link, height, fuel) = (next, shortcut.height, fuel - i64::from(shortcut.length));
        }
        let pc = body.shortcuts.element_offset(link).map_or(pc, |offset| offset as Pc);
        self.state.stack.move_top(pc, height);
        self.fuel = fuel;
        if link.get().is_none() {
            Shortcut::make(body, pc, height);
        }
    }
}

impl Registers<'_> {
    #[inline(always)]
    fn take(&mut self, shortcut: &Shortcut) -> Option<Link> {
        let to = shortcut.to as usize;
        match shortcut.action {
            Action::Nothing => {}
            Action::Copy(from) => self.set(to, [*self.slots.get(from as usize)?])?,
            Action::CopyWide(from) => self.set(to, *self.slots.get(from as usize..)?.first_chunk::<2>()?)?,
            Action::Set(slot) => self.set(to, [slot])?,
            Action::SetWide(slots) => self.set(to, slots)?,
            Action::Int(operator, left, ref right) => self.arith(to, Primitive::Int, operator, left, right)?,
            Action::Long(operator, left, ref right) => self.arith(to, Primitive::Long, operator, left, right)?,
            Action::Float(operator, left, ref right) => self.arith(to, Primitive::Float, operator, left, right)?,
            Action::Double(operator, left, ref right) => self.arith(to, Primitive::Double, operator, left, right)?,
            Action::Convert { from, to: wanted, operand } => {
                let converted = concrete::convert(self.slots.number(operand as usize, from)?, wanted);
                self.set_value(to, converted.into(), slots_of(wanted))?;
            }
            Action::Branch { condition, left, target, ref right } => {
                let holds = condition.holds(self.int(&Operand::At(left))?, self.int(right)?);
                return self.branch(holds, target, shortcut);
            }
            Action::BranchOnNull { if_null, reference, target } => {
                return self.branch(self.slots.reference(reference as usize)?.is_null() == if_null, target, shortcut);
            }
            Action::Cast(place, class) => {
                let object = self.slots.reference(place as usize)?;
                self.heap.find(object).filter(|object| object.class.is_subtype_of(class))?;
                self.set_value(to, object.into(), 1)?;
            }
            Action::Length(array) => self.set_from_heap(to, self.array(array)?.length, false)?,
            Action::Element { is_wide, array, ref index } => {
                self.set_from_heap(to, self.array(array)?.listed()?.get(self.int(index)? as usize)?, is_wide)?;
            }
            Action::SetElement { element, array, index, ref number } => {
                let (index, number) = (self.int(&Operand::At(index))? as usize, self.number(number, element)?);
                let array = self.heap.find_unshared(self.slots.reference(array as usize)?)?.array_mut().ok()?;
                array.listed().filter(|cells| index < cells.len())?;
                let number = if slots_of(element) > 1 { number } else { concrete::convert(number, array.element?) };
                array.cells.set(index, number.into());
            }
            Action::Field { is_wide, object, slot } => {
                let object = self.heap.find(self.slots.reference(object as usize)?)?;
                self.set_from_heap(to, *object.fields()?.get(slot as usize)?, is_wide)?;
            }
        }
        Some(shortcut.next)
    }

    #[inline(always)]
    fn number(&self, operand: &Operand, of: Primitive) -> Option<Const> {
        match (*operand, of) {
            (Operand::At(place), _) => self.slots.number(place as usize, of),
            (Operand::Constant(number @ Const::Long(_)), Primitive::Long)
            | (Operand::Constant(number @ Const::Float(_)), Primitive::Float)
            | (Operand::Constant(number @ Const::Double(_)), Primitive::Double) => Some(number),
            (_, Primitive::Long | Primitive::Float | Primitive::Double) => None,
            (Operand::Constant(number), _) => matches!(number, Const::Int(_)).then_some(number),
        }
    }

    #[inline(always)]
    fn int(&self, operand: &Operand) -> Option<i32> {
        if let Const::Int(number) = self.number(operand, Primitive::Int)? { Some(number) } else { None }
    }

    #[inline(always)]
    fn array(&self, place: Place) -> Option<&Array> {
        self.heap.find(self.slots.reference(place as usize)?)?.as_array()
    }

    #[inline(always)]
    fn set<const N: usize>(&mut self, to: usize, slots: [Slot; N]) -> Option<()> {
        *self.slots.get_mut(to..)?.first_chunk_mut()? = slots;
        Some(())
    }

    #[inline(always)]
    fn set_value(&mut self, to: usize, value: Value, slots: usize) -> Option<()> {
        let [low, high] = Slot::pack_any(value);
        if slots > 1 { self.set(to, [low, high]) } else { self.set(to, [low]) }
    }

    /// Declines all but the common kinds of value. Reading a field may have to make or choose its value.
    #[inline(always)]
    fn set_from_heap(&mut self, to: usize, value: Value, is_wide: bool) -> Option<()> {
        match (is_wide, value) {
            (false, Value::Int(number)) => self.set_value(to, Value::Int(number), 1),
            (false, Value::Ref(object)) => self.set_value(to, Value::Ref(object), 1),
            (false, Value::Float(number)) => self.set_value(to, Value::Float(number), 1),
            (true, Value::Long(number)) => self.set_value(to, Value::Long(number), 2),
            (true, Value::Double(number)) => self.set_value(to, Value::Double(number), 2),
            _ => None,
        }
    }

    #[inline(always)]
    fn arith(&mut self, to: usize, of: Primitive, operator: Arith, left: Place, right: &Operand) -> Option<()> {
        let left = self.slots.number(left as usize, of)?;
        let right = match operator.right_type(of) {
            Primitive::Int => Const::Int(self.int(right)?),
            _ => self.number(right, of)?,
        };
        if matches!((right, operator), (Const::Int(0) | Const::Long(0), Arith::Div | Arith::Rem)) {
            return None;
        }
        self.set_value(to, concrete::arith(operator, left, right).into(), slots_of(of))
    }

    #[inline(always)]
    fn branch(&self, is_taken: bool, target: Link, shortcut: &Shortcut) -> Option<Link> {
        match is_taken {
            _ if self.is_observed => None,
            true => Some(target),
            false => {
                // With a branch the processor guesses the next short cut. A conditional move would make it wait.
                std::hint::cold_path();
                Some(shortcut.next)
            }
        }
    }
}
