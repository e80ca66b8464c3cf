//! The elements of an array, whose length and indices may be symbolic.

use super::{Ref, Value};
use crate::proof::Loose;
use crate::stop::{Step, Stop};
use crate::text::bytes_of_units;
use beanproof_lang::Primitive;
use beanproof_term::{Term, meter};
use std::iter::repeat_n;
use std::rc::Rc;

/// Arrays longer than this have no cells of their own, as if their length were symbolic.
const LONGEST_LISTED: i32 = 1 << 28;
const PAGE: usize = 1024;
/// What the meter charges for looking at or copying one cell.
const CELL_NANOSECONDS: u64 = 4;

#[derive(Clone)]
pub struct Array {
    /// `None` for references.
    pub element: Option<Primitive>,
    pub length: Value,
    pub cells: Cells,
    pub overlay: Overlay,
}

/// What takes precedence over the cells.
#[derive(Clone)]
pub enum Overlay {
    /// The cells are all the elements.
    None,
    /// The elements of a primitive array.
    Sequence(Term),
    /// A byte array that holds this sequence of UTF-16 units, two bytes each.
    Units(Term),
    /// Writes to an array of references, oldest first. Elements past the cells start as null.
    Writes(Vec<(Term, Ref)>),
    /// What a proof knows of an array of references.
    Loose(Loose),
}

impl Array {
    /// `length` is not negative.
    pub fn zeroed(element: Option<Primitive>, length: Value) -> Self {
        match (length, element) {
            (Value::Int(count), _) if count <= LONGEST_LISTED => Self {
                element,
                length,
                cells: Cells::filled(Value::zero(element), count as usize),
                overlay: Overlay::None,
            },
            (_, Some(primitive)) => Self::of_sequence(primitive, length, Term::list(primitive, &[])),
            (_, None) => Self { element, length, cells: Cells::default(), overlay: Overlay::Writes(Vec::new()) },
        }
    }

    /// About how many cells' worth of memory [`Self::zeroed`] takes.
    pub fn cells_up_front(length: Value) -> i64 {
        match length {
            Value::Int(count) if count <= LONGEST_LISTED => {
                i64::from(count).min(PAGE as i64) + i64::from(count) / PAGE as i64
            }
            _ => 0,
        }
    }

    pub fn of_values(element: Option<Primitive>, values: Vec<Value>) -> Self {
        Self { element, length: Value::Int(values.len() as i32), cells: Cells::of(values), overlay: Overlay::None }
    }

    /// A short array of known length gets cells, so that it is concrete again once its symbolic elements are replaced.
    pub fn of_sequence(primitive: Primitive, length: Value, sequence: Term) -> Self {
        match length {
            Value::Int(count @ 0..=256) => {
                Self::of_values(Some(primitive), (0..count).map(|at| sequence.select(Term::int(at)).into()).collect())
            }
            _ => {
                Self { element: Some(primitive), length, cells: Cells::default(), overlay: Overlay::Sequence(sequence) }
            }
        }
    }

    /// The cells, if they are all the elements.
    #[inline]
    pub fn listed(&self) -> Option<&Cells> {
        matches!(self.overlay, Overlay::None).then_some(&self.cells)
    }

    /// The elements of a primitive array, as one term.
    pub fn sequence(&self) -> Step<Term> {
        match (&self.overlay, self.element) {
            (Overlay::Sequence(sequence), _) => Ok(*sequence),
            (Overlay::Units(units), _) => Ok(bytes_of_units(*units)),
            (Overlay::None, Some(primitive)) => {
                Ok(Term::list(primitive, &self.cells.iter().map(Value::term).collect::<Step<Vec<_>>>()?))
            }
            _ => Err(Stop::bug("an array of references was read as numbers")),
        }
    }

    pub fn set_sequence(&mut self, sequence: Term) -> Step {
        let primitive = self.element.ok_or_else(|| Stop::bug("an array of references was written as numbers"))?;
        *self = Self::of_sequence(primitive, self.length, sequence);
        Ok(())
    }

    /// Writes an element whose index is in bounds, and whose value is already narrowed.
    #[inline]
    pub fn write(&mut self, index: Value, value: Value) -> Step {
        match (&mut self.overlay, index) {
            (Overlay::None, Value::Int(index)) => self.cells.set(index as usize, value),
            (Overlay::Loose(_), _) => return Err(Stop::bug("a loose array was written as an exact one")),
            (Overlay::Writes(writes), _) => {
                let index = index.term()?;
                writes.retain(|(earlier, _)| *earlier != index);
                writes.push((index, value.reference()?));
            }
            _ if self.element.is_none() => self.overlay = Overlay::Writes(vec![(index.term()?, value.reference()?)]),
            _ => {
                self.overlay = Overlay::Sequence(self.sequence()?.store(index.term()?, value.term()?));
                self.cells = Cells::default();
            }
        }
        Ok(())
    }

    pub fn visit_references(&self, mut visit: impl FnMut(Ref)) {
        if self.element.is_none() {
            self.cells.iter().filter_map(|cell| cell.reference().ok()).for_each(&mut visit);
            if let Overlay::Writes(writes) = &self.overlay {
                writes.iter().for_each(|(_, reference)| visit(*reference));
            }
        }
    }
}

#[derive(Clone)]
pub struct Cells {
    storage: Storage,
    /// Saves looking through a long string at each call on it.
    has_held_term: bool,
}

/// A long array is split into shared pages, so that it costs only what is written, before and after a fork.
#[derive(Clone)]
enum Storage {
    Short(Vec<Value>),
    Paged { pages: Vec<Rc<Vec<Value>>>, length: usize },
}

impl Default for Cells {
    fn default() -> Self {
        Self::of(Vec::new())
    }
}

impl Cells {
    fn filled(value: Value, length: usize) -> Self {
        let storage = match length {
            ..=PAGE => Storage::Short(vec![value; length]),
            _ => {
                Storage::Paged { pages: repeat_n(Rc::new(vec![value; PAGE]), length.div_ceil(PAGE)).collect(), length }
            }
        };
        Self { storage, has_held_term: value.is_symbolic() }
    }

    fn of(values: Vec<Value>) -> Self {
        let has_held_term = values.iter().any(|value| value.is_symbolic());
        let storage = match values.len() {
            ..=PAGE => Storage::Short(values),
            length => {
                Storage::Paged { pages: values.chunks(PAGE).map(|page| Rc::new(page.to_vec())).collect(), length }
            }
        };
        Self { storage, has_held_term }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match &self.storage {
            Storage::Short(values) => values.len(),
            Storage::Paged { length, .. } => *length,
        }
    }

    pub fn is_concrete(&self) -> bool {
        !self.has_held_term || !self.iter().any(Value::is_symbolic)
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Value> {
        match &self.storage {
            Storage::Short(values) => values.get(index).copied(),
            Storage::Paged { pages, length } => (index < *length).then(|| pages[index / PAGE][index % PAGE]),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, value: Value) {
        self.has_held_term |= value.is_symbolic();
        match &mut self.storage {
            Storage::Short(values) => values[index] = value,
            Storage::Paged { pages, .. } => {
                let page = &mut pages[index / PAGE];
                if Rc::strong_count(page) > 1 {
                    meter::advance(PAGE as u64 * CELL_NANOSECONDS);
                }
                Rc::make_mut(page)[index % PAGE] = value;
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Value> {
        (0..self.len()).filter_map(|index| self.get(index)).inspect(|_| meter::advance(CELL_NANOSECONDS))
    }
}
