//! Builds and simplifies sequences, and the searches and hashes over them.

use beanproof_lang::{Arith, Primitive};
use rustc_hash::FxHashMap;

use crate::{Binder, Const, Interval, Node, Sort, Term};

/// A search or hash over at most this many indices is written out.
const SHORT_RANGE: i64 = 64;

impl Term {
    /// The type of a sequence's cells.
    pub fn element(self) -> Primitive {
        match self.sort() {
            Sort::Seq(element) => element,
            sort => unreachable!("a term of sort {sort:?} has no cells"),
        }
    }

    /// The sequence that has `body(index)` at each index.
    pub fn tabulate(element: Primitive, body: impl FnOnce(Self) -> Self) -> Self {
        let binder = Binder::new(|index| body(index).convert(element));
        match binder.body.node() {
            Node::Select(same, index) if index == binder.argument() && same.element() == element => same,
            _ => Self::intern(Node::Tabulate(element, binder)),
        }
    }

    /// This sequence with `value`, narrowed to the element type, at `index`.
    pub fn store(self, index: Self, value: Self) -> Self {
        let base = match self.node() {
            Node::Store(base, same, _) if same == index => base,
            _ => self,
        };
        Self::intern(Node::Store(base, index, value.convert(self.element())))
    }

    pub fn select(self, index: Self) -> Self {
        let mut cells: FxHashMap<Self, Self> = FxHashMap::default();
        let mut stack = vec![self];
        while let Some(&top) = stack.last() {
            let mut sequence = top;
            while let Node::Store(base, at, _) = sequence.node()
                && distinct(at, index)
            {
                sequence = base;
            }
            let mut cell_of = |part: Self| {
                let cell = cells.get(&part).copied();
                stack.extend(cell.is_none().then_some(part));
                cell
            };
            let cell = match sequence.node() {
                Node::Store(_, at, value) if at == index => Some(value),
                Node::Store(base, at, value) => cell_of(base).map(|cell| at.equals(index).ite(value, cell)),
                Node::Ite(condition, a, b) => cell_of(a).zip(cell_of(b)).map(|(a, b)| condition.ite(a, b)),
                Node::Tabulate(_, binder) => Some(binder.apply(index)),
                Node::List(element, _) => Some(sequence.select_from_list(element, index)),
                _ => Some(Self::intern(Node::Select(sequence, index))),
            };
            match cell {
                Some(cell) if top == self => return cell,
                Some(cell) => {
                    cells.insert(top, cell);
                    stack.pop();
                }
                None => {}
            }
        }
        unreachable!("the sequence itself is the last on the stack")
    }

    fn select_from_list(self, element: Primitive, index: Self) -> Self {
        let cells = self.cells();
        let zero = Self::constant(Const::zero(element));
        let reach = index.bounds().meet(Interval::new(0, cells.len() as i64 - 1));
        if self.is_table() && reach.low < reach.high {
            return Self::intern(Node::Select(self, index));
        }
        (reach.low..=reach.high)
            .rev()
            .fold(zero, |rest, at| index.equals(Self::int(at as i32)).ite(cells[at as usize], rest))
    }

    /// The least `i` in `from..to` with `predicate(i)`, or `to` if there is none.
    pub fn first(from: Self, to: Self, predicate: impl FnOnce(Self) -> Self) -> Self {
        Self::search(from, to, Binder::new(predicate))
    }

    /// [`Term::first`], for a predicate that is built already.
    pub fn search(from: Self, to: Self, predicate: Binder) -> Self {
        if from.less(to).as_bool() == Some(false) {
            return to;
        }
        if predicate.is_constant() {
            return from.less(to).and(predicate.body).ite(from, to);
        }
        match from.as_integer() {
            Some(start) if to.bounds().high - start <= SHORT_RANGE => (start..to.bounds().high)
                .rev()
                .map(|at| Self::int(at as i32))
                .fold(to, |rest, at| at.less(to).and(predicate.apply(at)).ite(at, rest)),
            _ => Self::intern(Node::First(from, to, predicate)),
        }
    }

    /// `h = 31 * h + self[i]` for each `i` in `0..length`, from `h = 0`.
    pub fn polynomial_hash(self, length: Self) -> Self {
        Self::hash_cells(length, Binder::new(|index| self.select(index)))
    }

    /// [`Term::polynomial_hash`], for cells that are given as a function.
    pub fn hash_cells(length: Self, cell: Binder) -> Self {
        if length.bounds().high > SHORT_RANGE {
            return Self::intern(Node::Hash(length, cell));
        }
        Self::hash_prefix(length, cell, length.bounds().high as i32)
    }

    /// The hash of the first `length` cells, written out for a length of at most `longest`.
    pub fn hash_prefix(length: Self, cell: Binder, longest: i32) -> Self {
        let (mut hash, mut result) = (Self::int(0), Self::int(0));
        for at in (0..longest).map(Self::int) {
            hash = hash.arith(Arith::Mul, Self::int(31)).plus(cell.apply(at));
            result = at.less(length).ite(hash, result);
        }
        result
    }
}

fn distinct(a: Term, b: Term) -> bool {
    let ((base, offset), (other_base, other_offset)) = (a.split_offset(), b.split_offset());
    base == other_base && offset != other_offset
}
