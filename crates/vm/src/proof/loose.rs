//! Arrays of references that a proof knows only loosely: what the cells up to some index may hold, and what the rest may.
//! That is enough for an array that is filled from the front, as a list's is.

use super::crowd::{CELLS, Choice, LENGTH, Target};
use crate::link::Class;
use crate::machine::Machine;
use crate::state::{Array, Overlay, Ref, Value};
use crate::stop::{Step, Stop};
use beanproof_term::Term;

#[derive(Clone, Copy)]
pub struct Loose {
    pub filled: Term,
    pub front: Choice,
    pub rest: Choice,
}

impl Overlay {
    pub fn everywhere(choice: Choice) -> Self {
        Self::Loose(Loose { filled: Term::int(0), front: choice, rest: choice })
    }
}

impl Machine {
    pub(crate) fn is_loose(&self, array: Ref) -> Step<bool> {
        Ok(matches!(self.array(array)?.overlay, Overlay::Loose(_)))
    }

    /// The loose form of any array of references. It takes no decision.
    pub(super) fn loosen(&mut self, array: Ref) -> Step<Loose> {
        let Array { length, cells, overlay, .. } = self.array(array)?.clone();
        let writes = match overlay {
            Overlay::Loose(loose) => return Ok(loose),
            Overlay::Writes(writes) => writes,
            _ => Vec::new(),
        };
        let filled = cells.iter().take_while(|cell| !matches!(cell, Value::Ref(null) if null.is_null())).count();
        let is_full = matches!(length, Value::Int(length) if length as usize == filled);
        let (front, rest) =
            (self.choices.of([]), self.choices.of([Target::Object(Ref::NULL)].into_iter().filter(|_| !is_full)));
        let mut loose = Loose { filled: Term::int(filled as i32), front, rest };
        for (at, cell) in cells.iter().enumerate() {
            let part = if at < filled { &mut loose.front } else { &mut loose.rest };
            *part = self.widen(*part, cell)?;
        }
        for (index, object) in writes {
            loose.front = self.widen(loose.front, object.into())?;
            if index == loose.filled {
                loose.filled = index.plus(Term::int(1));
            } else {
                loose.rest = self.widen(loose.rest, object.into())?;
            }
        }
        Ok(loose)
    }

    pub(super) fn set_loose(&mut self, array: Ref, loose: Loose) -> Step {
        let array = self.array_mut(array)?;
        (array.cells, array.overlay) = (Default::default(), Overlay::Loose(loose));
        Ok(())
    }

    pub(crate) fn read_loose(&mut self, loose: Loose, index: Term) -> Step<Value> {
        let is_in_front = loose.front == loose.rest || self.decide(index.less(loose.filled));
        self.choose(if is_in_front { loose.front } else { loose.rest }).map(Value::Ref)
    }

    pub(crate) fn write_loose(&mut self, array: Ref, index: Term, value: Value) -> Step {
        let written = self.choice_of(value)?;
        self.write_loose_range(array, index, Term::int(1), written)
    }

    fn write_loose_range(&mut self, array: Ref, start: Term, count: Term, written: Choice) -> Step {
        let (mut loose, end) = (self.loosen(array)?, start.plus(count));
        if self.decide(start.less_eq(loose.filled)) {
            loose.filled = crate::text::max(loose.filled, end);
            loose.front = self.choices.union(loose.front, written);
        } else {
            loose.rest = self.choices.union(loose.rest, written);
        }
        self.set_loose(array, loose)
    }

    /// `System.arraycopy`, within bounds.
    pub(crate) fn copy_loose(&mut self, (source, from): (Ref, Term), (target, to): (Ref, Term), count: Term) -> Step {
        if !self.class_of(source)?.is_subtype_of(self.class_of(target)?) {
            return Err(Stop::unsupported("a checked copy of an array that stands for several"));
        }
        let loose = self.loosen(source)?;
        let is_in_front = self.decide(from.plus(count).less_eq(loose.filled));
        let copied = if is_in_front { loose.front } else { self.choices.union(loose.front, loose.rest) };
        self.write_loose_range(target, to, count, copied)
    }

    /// A two-dimensional array of numbers whose rows are a crowd.
    pub(crate) fn create_loose_rows(&mut self, class: &'static Class, rows: Value, columns: Value) -> Step<Ref> {
        let row = class.component().ok_or_else(|| Stop::bug("an array has more lengths than dimensions"))?;
        self.add_to_crowd(row, LENGTH, columns)?;
        if row.component().is_some_and(|element| element.primitive().is_none()) {
            self.add_to_crowd(row, CELLS, Value::NULL)?;
        }
        let overlay = Overlay::everywhere(self.choices.of([Target::Member(row.id)]));
        self.allocate_array(row, Array { element: None, length: rows, cells: Default::default(), overlay })
    }
}
