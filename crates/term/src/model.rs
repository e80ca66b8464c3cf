//! An assignment of values to variables.

use std::cell::Cell;

use beanproof_lang::Primitive;
use rpds::RedBlackTreeMap;

use crate::{Const, Node, Term, eval};

/// A value for every variable. What was never set is 0, or `'a'` in a sequence of `char`.
#[derive(Clone, Debug, Default)]
pub struct Model {
    scalars: RedBlackTreeMap<Term, Const>,
    sequences: RedBlackTreeMap<Term, Cells>,
    /// Models with one stamp have the same values, so they share evaluated terms.
    pub(crate) stamp: u64,
}

/// The value of a sequence variable: a default, and the cells that differ from it.
#[derive(Clone, Debug)]
pub struct Cells {
    pub default: Const,
    cells: RedBlackTreeMap<i32, Const>,
}

impl Cells {
    pub fn filled(default: Const) -> Self {
        Self { default, cells: RedBlackTreeMap::new() }
    }

    pub fn get(&self, index: i32) -> Const {
        self.cells.get(&index).copied().unwrap_or(self.default)
    }

    pub fn set(&mut self, index: i32, value: Const) {
        if value == self.default {
            self.cells.remove_mut(&index);
        } else {
            self.cells.insert_mut(index, value);
        }
    }

    /// The distance from `index` to the nearest cell in that direction that is not the default.
    pub(crate) fn gap(&self, index: i32, upwards: bool) -> Option<u64> {
        let nearest = if upwards { self.cells.range(index..).next() } else { self.cells.range(..=index).next_back() };
        nearest.map(|(at, _)| at.abs_diff(index).into())
    }
}

impl Model {
    /// The value of a term. Where [`Model::try_eval`] has none, this is only a guess: the plainest within its bounds.
    pub fn eval(&self, term: Term) -> Const {
        let plainest = || Const::from_bits(term.sort(), 0.clamp(term.bounds().low, term.bounds().high));
        self.try_eval(term).unwrap_or_else(plainest)
    }

    /// The value, unless searches and hashes over long ranges make it dear.
    pub fn try_eval(&self, term: Term) -> Option<Const> {
        eval::run(self, term)
    }

    /// Whether `condition` is known to hold.
    pub fn satisfies(&self, condition: Term) -> bool {
        self.try_eval(condition).is_some_and(Const::is_true)
    }

    pub fn eval_sequence(&self, sequence: Term, length: usize) -> Vec<Const> {
        let indices = (0..length).map(|index| index as i32);
        if sequence.node().is_variable() {
            let cells = self.cells(sequence);
            indices.map(|index| cells.get(index)).collect()
        } else {
            indices.map(|index| self.eval(sequence.select(Term::int(index)))).collect()
        }
    }

    /// Gives a scalar variable a value, which must lie within its bounds.
    pub fn set(&mut self, variable: Term, value: Const) {
        debug_assert!(variable.sort() == value.sort() && variable.bounds().contains(value.bits()));
        self.scalars.insert_mut(variable, value);
        self.restamp();
    }

    /// The value of a sequence variable.
    pub fn cells(&self, sequence: Term) -> Cells {
        self.sequences.get(&sequence).cloned().unwrap_or_else(|| Cells::filled(default_cell(sequence.element())))
    }

    pub fn set_cells(&mut self, sequence: Term, cells: Cells) {
        self.sequences.insert_mut(sequence, cells);
        self.restamp();
    }

    pub fn set_cell(&mut self, sequence: Term, index: i32, value: Const) {
        debug_assert!(sequence.bounds().contains(value.bits()));
        let mut cells = self.cells(sequence);
        cells.set(index, value);
        self.set_cells(sequence, cells);
    }

    /// Gives a variable of any sort the value that it has in `other`.
    pub fn copy(&mut self, variable: Term, other: &Self) {
        if matches!(variable.node(), Node::Sequence(..)) {
            self.set_cells(variable, other.cells(variable));
        } else {
            self.set(variable, other.eval(variable));
        }
    }

    pub(crate) fn scalar(&self, variable: Term) -> Option<Const> {
        self.scalars.get(&variable).copied()
    }

    pub(crate) fn assigned_cells(&self, sequence: Term) -> Option<&Cells> {
        self.sequences.get(&sequence)
    }

    fn restamp(&mut self) {
        thread_local! {
            static LAST_STAMP: Cell<u64> = const { Cell::new(0) };
        }
        self.stamp = LAST_STAMP.get() + 1;
        LAST_STAMP.set(self.stamp);
    }
}

pub(crate) fn default_cell(element: Primitive) -> Const {
    if element == Primitive::Char { Const::Int(b'a'.into()) } else { Const::zero(element) }
}
