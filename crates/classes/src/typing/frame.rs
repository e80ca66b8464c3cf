//! The types of the locals and operands at one instruction.

use super::misuse;
use crate::error::{Damage, require};
use crate::{FieldType, Name, Pc};
use beanproof_lang::Primitive;
use std::collections::BTreeSet;
use std::rc::Rc;

/// A reference has one of these types, or is null. Listing them saves looking for a common superclass.
pub type Classes = Rc<BTreeSet<Name>>;

#[derive(Clone, PartialEq, Eq)]
pub enum Slot {
    Unusable,
    /// An `int`, a `float`, or the first half of a `long` or `double`.
    Number(Primitive),
    SecondHalf,
    Reference(Classes),
    /// What the `new` at this instruction made, or the receiver of a constructor.
    Uninitialized(Option<Pc>),
    ReturnAddress(Pc),
}

impl Slot {
    pub fn reference(class: Name) -> Self {
        Self::Reference(Rc::new([class].into()))
    }

    fn number(primitive: Primitive) -> Self {
        use Primitive::{Double, Float, Int, Long};
        Self::Number(if matches!(primitive, Long | Float | Double) { primitive } else { Int })
    }

    /// The slots of one value.
    pub fn of(value: &FieldType) -> impl Iterator<Item = Self> + use<> {
        let first = match value {
            FieldType::Primitive(primitive) => Self::number(*primitive),
            FieldType::Reference(class) => Self::reference(class.clone()),
        };
        [first, Self::SecondHalf].into_iter().take(value.slots())
    }

    fn merged(&self, other: &Self) -> Self {
        match (self, other) {
            _ if self == other => self.clone(),
            (Self::Reference(one), Self::Reference(other)) => Self::Reference(Rc::new(&**one | other)),
            _ => Self::Unusable,
        }
    }
}

#[derive(Clone)]
pub struct Frame {
    /// Those past the end are unusable.
    pub locals: Vec<Slot>,
    pub operands: Vec<Slot>,
}

impl Frame {
    /// Makes this frame stand for `other` too, and tells whether that changed it.
    pub fn merge(&mut self, other: &Self) -> Result<bool, Damage> {
        require!(self.operands.len() == other.operands.len(), "paths meet with operand stacks of different heights");
        let mut has_changed = false;
        let locals = self.locals.iter_mut().zip(other.locals.iter().chain(std::iter::repeat(&Slot::Unusable)));
        for (own, other) in locals.chain(self.operands.iter_mut().zip(&other.operands)) {
            let merged = own.merged(other);
            has_changed |= merged != *own;
            *own = merged;
        }
        Ok(has_changed)
    }

    pub fn return_addresses(&self) -> Vec<(usize, Pc)> {
        let slots = self.operands.iter().chain(&self.locals).enumerate();
        slots.filter_map(|(at, slot)| if let Slot::ReturnAddress(pc) = slot { Some((at, *pc)) } else { None }).collect()
    }

    pub fn local(&self, index: u16) -> Slot {
        self.locals.get(usize::from(index)).cloned().unwrap_or(Slot::Unusable)
    }

    pub fn load(&mut self, index: u16, slots: usize) -> Result<(), Damage> {
        let value = self.locals.get(usize::from(index)..usize::from(index) + slots).filter(|value| match value {
            [Slot::Number(number), Slot::SecondHalf] => number.is_wide(),
            [Slot::Number(number)] => !number.is_wide(),
            other => matches!(other, [Slot::Reference(_) | Slot::Uninitialized(_)]),
        });
        self.operands.extend_from_slice(value.ok_or_else(|| misuse(&format!("a value in local {index}")))?);
        Ok(())
    }

    pub fn store(&mut self, index: u16, slots: usize) -> Result<(), Damage> {
        let (start, place) = (self.start_of_top(slots)?, usize::from(index)..usize::from(index) + slots);
        require!(slots == 1 || self.operands[start + 1] == Slot::SecondHalf, "two values are stored as one");
        self.locals.resize(self.locals.len().max(place.end), Slot::Unusable);
        self.locals.splice(place, self.operands.drain(start..));
        Ok(())
    }

    /// Where the topmost `slots` operands start, which must not be in the middle of a value.
    fn start_of_top(&self, slots: usize) -> Result<usize, Damage> {
        let start = self.operands.len().checked_sub(slots).ok_or_else(|| misuse("an operand"))?;
        require!(self.operands.get(start) != Some(&Slot::SecondHalf), "an instruction splits a long or a double");
        Ok(start)
    }

    pub fn discard(&mut self, slots: usize) -> Result<(), Damage> {
        self.start_of_top(slots).map(|start| self.operands.truncate(start))
    }

    /// Copies the top `count` slots to below the `skipped` slots under them.
    pub fn duplicate(&mut self, count: usize, skipped: usize) -> Result<(), Damage> {
        let (top, start) = (self.start_of_top(count)?, self.start_of_top(count + skipped)?);
        self.operands.extend_from_within(top..);
        self.operands[start..].rotate_right(count);
        Ok(())
    }

    pub fn push(&mut self, value: &FieldType) {
        self.operands.extend(Slot::of(value));
    }

    pub fn push_number(&mut self, primitive: Primitive) {
        self.push(&FieldType::Primitive(primitive));
    }

    pub fn pop_number(&mut self, primitive: Primitive) -> Result<(), Damage> {
        let is_whole = !primitive.is_wide() || self.operands.pop() == Some(Slot::SecondHalf);
        let fits = is_whole && self.operands.pop() == Some(Slot::number(primitive));
        if fits { Ok(()) } else { Err(misuse(&format!("an operand of type {}", primitive.keyword()))) }
    }

    pub fn pop_reference(&mut self) -> Result<Classes, Damage> {
        match self.operands.pop() {
            Some(Slot::Reference(classes)) => Ok(classes),
            _ => Err(misuse("an initialized object")),
        }
    }

    /// For what needs only the identity of an object.
    pub fn pop_any_reference(&mut self) -> Result<(), Damage> {
        let is_uninitialized = self.operands.pop_if(|top| matches!(top, Slot::Uninitialized(_))).is_some();
        if is_uninitialized { Ok(()) } else { self.pop_reference().map(drop) }
    }

    pub fn replace_all(&mut self, old: &Slot, new: &Slot) {
        let slots = self.locals.iter_mut().chain(&mut self.operands);
        slots.filter(|slot| *slot == old).for_each(|slot| *slot = new.clone());
    }
}
