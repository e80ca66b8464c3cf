//! Evaluates a term under a model, with a stack of its own.
//!
//! Inside a binder each integer carries its *slope*: how it changes when the index grows by one. Every operation
//! limits the *horizon*, the number of indices for which that stays true and all else stays constant. A search or
//! hash steps by the horizon, so two billion default cells cost as much as one.

use std::cell::RefCell;

use beanproof_lang::Arith;
use rustc_hash::FxHashMap;

use crate::arena::{ARENA, Arena};
use crate::model::default_cell;
use crate::names::Names;
use crate::{Binder, Const, Interval, Model, Node, Sort, Term, Unary, concrete};

/// The work after which evaluation gives up, in nodes evaluated inside binders.
const FUEL: u64 = 400_000;
/// Marks the stamp of a search or hash that has used up the work of one evaluation.
const TOO_DEAR: u64 = 1 << 63;

thread_local! {
    /// The latest value of each closed term, with the stamp of the model that gave it.
    static VALUES: RefCell<Vec<(u64, i64)>> = RefCell::default();
}

#[derive(Clone, Copy)]
struct Value {
    now: Const,
    slope: i64,
}

impl From<Const> for Value {
    fn from(now: Const) -> Self {
        Self { now, slope: 0 }
    }
}

/// A search or hash in progress.
struct Scope {
    name: u32,
    index: i64,
    end: i64,
    horizon: u64,
    hash: i32,
    /// The values of open terms at this index.
    values: FxHashMap<Term, Value>,
}

struct Evaluator<'a> {
    model: &'a Model,
    arena: &'a Arena,
    closed: &'a mut [(u64, i64)],
    scopes: Vec<Scope>,
    /// Terms that wait for a value, each with whether its scope is open.
    stack: Vec<(Term, bool)>,
}

pub(crate) fn run(model: &Model, term: Term) -> Option<Const> {
    ARENA.with_borrow(|arena| {
        VALUES.with_borrow_mut(|closed| {
            closed.resize(arena.len(), (u64::MAX, 0));
            let mut evaluator = Evaluator { model, arena, closed, scopes: Vec::new(), stack: Vec::new() };
            if let Some(value) = evaluator.need(term) {
                return Some(value.now);
            }
            let (mut fuel, too_dear) = (FUEL, (model.stamp | TOO_DEAR, 0));
            while let Some(&(top, scanning)) = evaluator.stack.last() {
                fuel -= u64::from(!evaluator.scopes.is_empty());
                if fuel == 0 || evaluator.closed[top.index()] == too_dear {
                    if let Some(&(outermost, _)) = evaluator.stack.iter().find(|(_, scanning)| *scanning) {
                        evaluator.closed[outermost.index()] = too_dear;
                    }
                    return None;
                }
                let value =
                    if scanning { evaluator.scan(top) } else { evaluator.known(top).or_else(|| evaluator.step(top)) };
                if let Some(value) = value {
                    evaluator.stack.pop();
                    evaluator.record(top, value);
                }
            }
            evaluator.known(term).map(|value| value.now)
        })
    })
}

impl Evaluator<'_> {
    #[inline]
    fn known(&self, term: Term) -> Option<Value> {
        let entry = self.arena.entry(term);
        if let Node::Const(value) = entry.node {
            return Some(value.into());
        }
        if entry.free != Names::NONE {
            return self.scopes.last()?.values.get(&term).copied();
        }
        let (stamp, bits) = self.closed[term.index()];
        (stamp == self.model.stamp).then(|| Const::from_bits(entry.sort, bits).into())
    }

    fn record(&mut self, term: Term, value: Value) {
        match self.scopes.last_mut() {
            Some(scope) if self.arena.entry(term).free != Names::NONE => drop(scope.values.insert(term, value)),
            _ => self.closed[term.index()] = (self.model.stamp, value.now.bits()),
        }
    }

    /// The value of `term` if it is known; otherwise it goes on the stack.
    #[inline]
    fn need(&mut self, term: Term) -> Option<Value> {
        let value = self.known(term);
        if value.is_none() {
            self.stack.push((term, false));
        }
        value
    }

    fn limit(&mut self, horizon: u64) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.horizon = scope.horizon.min(horizon.max(1));
        }
    }

    /// The value of an operand whose slope cannot be followed.
    fn pinned(&mut self, value: Value) -> Const {
        if value.slope != 0 {
            self.limit(1);
        }
        value.now
    }

    /// A value that follows `slope` until it leaves `bounds`.
    fn sloped(&mut self, now: Const, slope: Option<i64>, bounds: Interval) -> Value {
        match slope {
            Some(0) => {}
            Some(slope) => {
                let room = now.bits().abs_diff(if slope > 0 { bounds.high } else { bounds.low });
                self.limit((room / slope.unsigned_abs()).saturating_add(1));
            }
            None => self.limit(1),
        }
        Value { now, slope: slope.unwrap_or(0) }
    }

    fn step(&mut self, term: Term) -> Option<Value> {
        let entry = self.arena.entry(term);
        let now = match entry.node {
            Node::Variable(..) | Node::Length(_) => self.model.scalar(term).unwrap_or(Const::from_bits(entry.sort, 0)),
            Node::Bound(name) => {
                let depth = self.scopes.iter().rposition(|scope| scope.name == name).expect("the term is closed");
                let slope = (depth + 1 == self.scopes.len()).into();
                return Some(Value { now: Const::Int(self.scopes[depth].index as i32), slope });
            }
            Node::Unary(op, a) => {
                let a = self.need(a)?;
                let now = concrete::unary(op, a.now);
                if let (Unary::Convert(to), true) = (op, entry.sort.is_integer()) {
                    return Some(self.sloped(now, Some(a.slope), Interval::of_type(to)));
                }
                self.pinned(a);
                now
            }
            Node::Arith(op, a, b) => {
                let (a, b) = self.need(a).zip(self.need(b))?;
                return Some(self.arith(op, a, b, entry.sort));
            }
            Node::Compare(comparison, a, b) => {
                let (a, b) = self.need(a).zip(self.need(b))?;
                if a.slope != b.slope {
                    let gap = a.now.bits().abs_diff(b.now.bits());
                    if gap == 0 || (a.now.bits() < b.now.bits()) == (a.slope > b.slope) {
                        self.limit(gap / a.slope.abs_diff(b.slope));
                    }
                }
                Const::Bool(concrete::compare(comparison, a.now, b.now))
            }
            Node::And(a, b) => Const::Bool(self.need(a)?.now.is_true() && self.need(b)?.now.is_true()),
            Node::Ite(condition, a, b) => {
                let taken = if self.need(condition)?.now.is_true() { a } else { b };
                return self.need(taken);
            }
            Node::Math(_, function, a, b) => {
                let (a, b) = self.need(a).zip(self.need(b))?;
                Const::Double(concrete::estimate(function, a.now.to_f64(), b.now.to_f64()))
            }
            Node::Select(sequence, index) => {
                let index = self.need(index)?;
                self.select(sequence, index)
            }
            Node::First(from, to, binder) => {
                let (from, to) = self.need(from).zip(self.need(to))?;
                return self.open(binder, from.now.bits(), to.now.bits());
            }
            Node::Hash(length, binder) => {
                let length = self.need(length)?;
                return self.open(binder, 0, length.now.bits());
            }
            node => unreachable!("{node:?} has no value of its own to compute"),
        };
        Some(now.into())
    }

    fn arith(&mut self, op: Arith, a: Value, b: Value, sort: Sort) -> Value {
        let now = concrete::arith(op, a.now, b.now);
        let slope = match (op, a.slope, b.slope) {
            (_, 0, 0) => return now.into(),
            (Arith::Add, ..) => a.slope.checked_add(b.slope),
            (Arith::Sub, ..) => a.slope.checked_sub(b.slope),
            (Arith::Mul, _, 0) => a.slope.checked_mul(b.now.bits()),
            (Arith::Shr, _, 0) => {
                let distance = b.now.bits() as u32 % sort.bits();
                (a.slope.trailing_zeros() >= distance).then(|| a.slope >> distance)
            }
            _ => None,
        };
        self.sloped(now, slope, Interval::of_sort(sort))
    }

    fn select(&mut self, sequence: Term, index: Value) -> Const {
        let (at, element) = (index.now.bits() as i32, sequence.element());
        if let Node::List(..) = self.arena.entry(sequence).node {
            let cell = sequence.cells().get(self.pinned(index).bits() as usize).and_then(|cell| cell.as_const());
            return cell.unwrap_or(Const::zero(element));
        }
        let Some(cells) = self.model.assigned_cells(sequence) else { return default_cell(element) };
        if index.slope != 0
            && let Some(gap) = cells.gap(at, index.slope > 0)
        {
            self.limit(gap / index.slope.unsigned_abs());
        }
        cells.get(at)
    }

    fn open(&mut self, binder: Binder, index: i64, end: i64) -> Option<Value> {
        let (term, scanning) = self.stack.last_mut()?;
        *scanning = true;
        if self.arena.entry(*term).free != Names::NONE {
            self.limit(1);
        }
        let values = FxHashMap::default();
        self.scopes.push(Scope { name: binder.name, index, end, horizon: u64::MAX, hash: 0, values });
        None
    }

    /// Goes on with the search or hash whose scope is on top.
    fn scan(&mut self, term: Term) -> Option<Value> {
        let node = self.arena.entry(term).node;
        let searches = matches!(node, Node::First(..));
        let result = loop {
            let scope = self.scopes.last()?;
            if scope.index >= scope.end {
                break if searches { scope.end as i32 } else { scope.hash };
            }
            let body = self.need(node.binder()?.body)?;
            let body = self.pinned(body);
            let scope = self.scopes.last_mut()?;
            if body.is_true() {
                break scope.index as i32;
            }
            let steps = scope.horizon.min(scope.end.abs_diff(scope.index));
            if !searches {
                scope.hash = hash_run(scope.hash, body.bits() as i32, steps);
            }
            scope.index += steps as i64;
            scope.horizon = u64::MAX;
            scope.values.clear();
        };
        self.scopes.pop();
        Some(Const::Int(result).into())
    }
}

/// `hash` after `count` more cells that all equal `cell`, by repeated squaring of `h -> 31 * h + cell`.
fn hash_run(mut hash: i32, cell: i32, mut count: u64) -> i32 {
    let (mut factor, mut offset) = (31_i32, cell);
    while count > 0 {
        if count & 1 == 1 {
            hash = hash.wrapping_mul(factor).wrapping_add(offset);
        }
        (factor, offset) = (factor.wrapping_mul(factor), offset.wrapping_mul(factor).wrapping_add(offset));
        count >>= 1;
    }
    hash
}
