//! Pushes a wanted value down through a term to an input, undoing one operator at a time.
//!
//! An inverse here is only a good guess: whatever comes of it is evaluated before it counts.

use std::f64::consts::{PI, TAU};

use beanproof_lang::{Arith, MathFn, Primitive};
use beanproof_term::{Binder, Comparison, Const, Node, Sort, Term, Unary, concrete};

use super::{Search, number_of};
use crate::domain::{key, value_at};
use crate::float_range::float_of;
use crate::graph::is_input;

/// The nodes that one inversion may visit, which also bounds its recursion.
const FUEL: u32 = 200;

impl Search<'_> {
    pub(super) fn make_true(&mut self, condition: Term) {
        self.fuel = FUEL;
        self.want(condition, Const::Bool(true));
    }

    fn one_in(&mut self, chances: u8) -> bool {
        self.rng.u8(0..chances) == 0
    }

    /// The current value of `term`. One that is too dear to evaluate ends the inversion.
    fn value(&mut self, term: Term) -> Const {
        let value = if self.fuel == 0 { None } else { self.model.try_eval(term) };
        value.unwrap_or_else(|| {
            self.fuel = 0;
            Const::from_bits(term.sort(), 0)
        })
    }

    /// Whether to change the left operand rather than the right.
    fn picks_left(&mut self, a: Term, b: Term) -> bool {
        b.as_const().is_some() || (a.as_const().is_none() && self.rng.bool())
    }

    fn want(&mut self, term: Term, target: Const) {
        if self.value(term) == target || self.fuel == 0 {
            return;
        }
        self.fuel -= 1;
        match term.node() {
            _ if let Some(lookup) = self.query.lookups.get(&term) => {
                let skipped = if self.rng.bool() { 0 } else { self.rng.usize(..lookup.pieces.len()) };
                let span = lookup.argument_for(target, skipped).unwrap_or(lookup.pieces[skipped].span);
                let near = if self.rng.bool() {
                    self.value(lookup.argument).bits()
                } else {
                    self.rng.i64(span.low..=span.high)
                };
                let chosen = self.query.domain(lookup.argument).nearest(near.clamp(span.low, span.high));
                self.want(lookup.argument, Const::from_bits(lookup.argument.sort(), chosen));
            }
            Node::Select(table, index) if table.is_table() => {
                let (cells, wanted) = (table.cells(), Term::constant(target));
                let start = self.rng.usize(0..cells.len());
                let found = (start..cells.len()).chain(0..start).find(|&at| cells[at] == wanted);
                self.want(index, Const::Int(found.unwrap_or(start) as i32));
            }
            Node::Select(sequence, _) if self.filling && sequence.bounds().contains(target.bits()) => {
                let mut cells = self.model.cells(sequence);
                cells.default = target;
                self.model.set_cells(sequence, cells);
            }
            _ if is_input(term) => self.set(term, target),
            Node::Select(_, index) if self.one_in(5) => {
                let next = Const::from_bits(Sort::Int, self.value(index).bits() + 1);
                self.want(index, next);
            }
            Node::Select(sequence, index) => {
                let at = Term::constant(self.value(index));
                self.set(sequence.select(at), target);
            }
            Node::And(a, b) if target.is_true() => [a, b].into_iter().for_each(|half| self.want(half, target)),
            Node::And(a, b) => {
                let half = if self.rng.bool() { a } else { b };
                self.want(half, target);
            }
            Node::Ite(condition, a, b) => {
                let truth = self.value(condition).is_true();
                let (taken, other) = if truth { (a, b) } else { (b, a) };
                let reaches = |branch: Term| {
                    branch.as_const().is_none_or(|value| value == target) && branch.bounds().contains(target.bits())
                };
                if reaches(taken) && !(reaches(other) && self.one_in(3)) {
                    return self.want(taken, target);
                }
                self.want(condition, Const::Bool(!truth));
                self.want(other, target);
            }
            Node::Compare(comparison, a, b) => self.want_comparison(comparison, a, b, target.is_true()),
            Node::Unary(op, a) => {
                let operand = self.undo_unary(op, a, target);
                self.want(a, operand);
            }
            Node::Arith(Arith::Mul, a, b) if a == b => self.want(a, number_of(a.sort(), target.to_f64().sqrt())),
            Node::Arith(op, a, b) => self.want_arith(op, a, b, target),
            Node::Math(_, function, a, b) => {
                let left = function.arity() == 1 || self.picks_left(a, b);
                let guess = undo_math(function, left, self.value(a).to_f64(), self.value(b).to_f64(), target.to_f64());
                self.want_or_sample(if left { a } else { b }, (!guess.is_nan()).then_some(Const::Double(guess)));
            }
            Node::First(from, to, predicate) => self.want_first(term, from, to, predicate, target),
            Node::Hash(length, cell) => self.want_hash(length, cell, target.bits() as u32),
            _ => {}
        }
    }

    fn want_or_sample(&mut self, term: Term, target: Option<Const>) {
        let target = target.unwrap_or_else(|| self.sample(term));
        self.want(term, target);
    }

    fn want_comparison(&mut self, comparison: Comparison, a: Term, b: Term, holds: bool) {
        let sort = a.sort();
        if a == b {
            return self.want(a, float_of(sort, if holds { 1.0 } else { f64::NAN }));
        }
        let left = self.picks_left(a, b);
        let (changed, other) = if left { (a, self.value(b)) } else { (b, self.value(a)) };
        let range = self.query.range(changed).integer;
        let upwards = match comparison {
            Comparison::Equal if holds => return self.want(changed, other),
            Comparison::Equal => other.bits() <= range.low || (other.bits() < range.high && self.rng.bool()),
            _ => left != holds,
        };
        let direction = if upwards { 1 } else { -1 };
        let strict = comparison == Comparison::Equal || (comparison == Comparison::Less) == holds;
        let target = match (sort.is_floating(), self.rng.u8(0..8)) {
            (true, 0) if !holds && self.one_in(3) => float_of(sort, f64::NAN),
            (true, 1) => value_at(sort, key(other).saturating_add(direction * i64::from(strict))),
            // A margin survives rounding, and the JVM's own result for a function of `Math`.
            (true, kind) => {
                let margin = if kind < 5 { 1.0 } else { (-12.0 * self.rng.f64()).exp2() };
                float_of(sort, other.to_f64() + direction as f64 * margin * (other.to_f64().abs() / 8.0).max(1.0))
            }
            (false, kind) => {
                let step = i64::from(strict) + if kind == 0 { self.rng.i64(0..16) } else { 0 };
                Const::from_bits(sort, other.bits().saturating_add(direction * step).clamp(range.low, range.high))
            }
        };
        self.want(changed, target);
    }

    fn undo_unary(&mut self, op: Unary, operand: Term, target: Const) -> Const {
        let sort = operand.sort();
        match op {
            Unary::Negate => concrete::negate(target),
            Unary::ToBits | Unary::FromBits => Const::from_bits(sort, target.bits()),
            Unary::Convert(Primitive::Byte) if operand.bounds().low >= 0 => Const::Int(target.bits() as i32 & 0xff),
            Unary::Convert(_) if sort.is_integer() && target.sort().is_integer() => {
                Const::from_bits(sort, target.bits())
            }
            Unary::Sqrt => float_of(sort, target.to_f64() * target.to_f64()),
            Unary::Abs if self.rng.bool() => concrete::negate(target),
            _ => number_of(sort, target.to_f64()),
        }
    }

    fn want_arith(&mut self, op: Arith, a: Term, b: Term, target: Const) {
        let left = self.picks_left(a, b);
        let (changed, kept) = if left { (a, b) } else { (b, a) };
        let (own, other) = (self.value(changed), self.value(kept));
        let guess = match (op, left) {
            (Arith::Add, _) => Some(concrete::arith(Arith::Sub, target, other)),
            (Arith::Sub, true) => Some(concrete::arith(Arith::Add, target, other)),
            (Arith::Sub, false) => Some(concrete::arith(Arith::Sub, other, target)),
            (Arith::Div, true) if a.sort().is_integer() && self.rng.bool() => {
                let whole = concrete::arith(Arith::Mul, target, other);
                Some(concrete::arith(Arith::Add, whole, concrete::arith(Arith::Rem, own, other)))
            }
            (Arith::Div, true) => Some(concrete::arith(Arith::Mul, target, other)),
            (Arith::Div, false) => Some(concrete::arith(Arith::Div, other, target)),
            (Arith::Mul, _) if other.to_f64() == 0.0 => {
                // Nothing times zero is the target, so the other factor has to move first.
                self.want(kept, number_of(kept.sort(), 1.0));
                Some(target)
            }
            _ if a.sort().is_floating() => match (op, left) {
                (Arith::Mul, _) => Some(concrete::arith(Arith::Div, target, other)),
                (_, true) => Some(float_of(a.sort(), target.to_f64() + other.to_f64() * f64::from(self.rng.u8(0..2)))),
                _ => Some(concrete::arith(Arith::Sub, other, target)),
            },
            _ => self
                .undo_integer(op, left, own.bits(), other.bits(), target)
                .map(|bits| Const::from_bits(changed.sort(), bits)),
        };
        let guess = guess.filter(|guess| target.to_f64().is_nan() || !guess.to_f64().is_nan());
        self.want_or_sample(changed, guess);
    }

    fn undo_integer(&mut self, op: Arith, left: bool, own: i64, other: i64, target: Const) -> Option<i64> {
        let (sort, target) = (target.sort(), target.bits());
        let distance = other as u32 % sort.bits();
        Some(match (op, left) {
            (Arith::Mul, _) if target.wrapping_rem(other) == 0 => target.wrapping_div(other),
            (Arith::Mul, _) if self.one_in(4) => {
                let twos = other.trailing_zeros();
                (target >> twos).wrapping_mul(odd_inverse(other >> twos))
            }
            (Arith::Mul, _) => target.wrapping_div(other).wrapping_add(self.rng.i64(-1..=1)),
            (Arith::Rem, true) => {
                let whole = own.wrapping_sub(concrete::long(Arith::Rem, own, other)).wrapping_abs();
                let whole = whole.wrapping_add(other.wrapping_abs().wrapping_mul(self.rng.i64(0..2)));
                target.wrapping_add(if target < 0 || (target == 0 && own < 0) { whole.wrapping_neg() } else { whole })
            }
            (Arith::Rem, false) => other.wrapping_sub(target),
            (Arith::Shl, true) => target >> distance,
            (Arith::Shr | Arith::Ushr, true) => target << distance | own & !(-1 << distance),
            (Arith::Shl | Arith::Shr | Arith::Ushr, false) => {
                (0..sort.bits() as i32).map(i64::from).find(|&distance| {
                    concrete::arith(op, Const::from_bits(sort, other), Const::Long(distance)).bits() == target
                })?
            }
            (Arith::And, _) if target & !other == 0 => own & !other | target,
            (Arith::And, _) => own | other.isolate_lowest_one() | target,
            (Arith::Or, _) => own & other & target | target & !other,
            _ => target ^ other,
        })
    }

    fn want_first(&mut self, search: Term, from: Term, to: Term, predicate: Binder, target: Const) {
        let [found, start, end] = [search, from, to].map(|term| self.value(term).bits());
        let wanted = target.bits();
        if found < wanted && found < end {
            let outer = self.filling;
            self.filling = found > start && self.rng.bool();
            self.want(predicate.apply(Term::int(found as i32)), Const::Bool(false));
            self.filling = outer;
        } else if wanted > end || self.one_in(6) {
            self.want(to, target);
        } else {
            let at = wanted.max(start).min(i64::from(i32::MAX) - 1) as i32;
            if end <= at.into() {
                self.want(to, Const::Int(at + 1));
            }
            self.want(predicate.apply(Term::int(at)), Const::Bool(true));
        }
    }

    /// Writes the hash in base 31, with the cells as its digits. Seven cells reach every value.
    fn want_hash(&mut self, length: Term, cell: Binder, target: u32) {
        const DIGITS: i32 = 7;
        if self.value(length).bits() < DIGITS.into() {
            self.want(length, Const::Int(DIGITS));
        }
        let count = self.value(length).bits() as i32;
        let cells: Vec<_> = ((count - DIGITS).max(0)..count).map(|at| cell.apply(Term::int(at))).collect();
        let mut missing = target.wrapping_sub(self.value(Term::hash_cells(length, cell)).bits() as u32);
        for (position, &cell) in cells.iter().enumerate().rev() {
            let digit = if position == 0 { missing } else { missing % 31 };
            missing /= 31;
            let raised = Const::from_bits(Sort::Int, self.value(cell).bits() + i64::from(digit));
            self.want(cell, raised);
        }
    }
}

/// The inverse of an odd number under wrap-around. Each step of Newton's method doubles the bits that are right.
fn odd_inverse(odd: i64) -> i64 {
    (0..5).fold(odd, |inverse, _| inverse.wrapping_mul(2_i64.wrapping_sub(odd.wrapping_mul(inverse))))
}

/// A value for the left or right argument that brings `function(a, b)` to `target`, or NaN if none is at hand.
fn undo_math(function: MathFn, left: bool, a: f64, b: f64, target: f64) -> f64 {
    let of = |function, argument| concrete::estimate(function, argument, argument);
    let power = |base, exponent| concrete::estimate(MathFn::Pow, base, exponent);
    let in_this_period =
        |angle: f64, period: f64| if a.is_finite() { angle + ((a - angle) / period).round() * period } else { angle };
    match (function, left) {
        (MathFn::Sin, _) => in_this_period(of(MathFn::Asin, target.clamp(-1.0, 1.0)), TAU),
        (MathFn::Cos, _) => in_this_period(of(MathFn::Acos, target.clamp(-1.0, 1.0)), TAU),
        (MathFn::Tan, _) => in_this_period(of(MathFn::Atan, target), PI),
        (MathFn::Asin, _) => of(MathFn::Sin, target),
        (MathFn::Acos, _) => of(MathFn::Cos, target),
        (MathFn::Atan, _) => of(MathFn::Tan, target),
        (MathFn::Sinh, _) => target.asinh(),
        (MathFn::Cosh, _) => target.acosh(),
        (MathFn::Tanh, _) => target.atanh(),
        (MathFn::Exp, _) => of(MathFn::Log, target),
        (MathFn::Expm1, _) => of(MathFn::Log1p, target),
        (MathFn::Log, _) => of(MathFn::Exp, target),
        (MathFn::Log10, _) => power(10.0, target),
        (MathFn::Log1p, _) => of(MathFn::Expm1, target),
        (MathFn::Cbrt, _) => target * target * target,
        (MathFn::Atan2, true) => b * of(MathFn::Tan, target),
        (MathFn::Atan2, false) => a / of(MathFn::Tan, target),
        (MathFn::Pow, true) => power(target.abs(), 1.0 / b).copysign(target),
        (MathFn::Pow, false) => of(MathFn::Log, target) / of(MathFn::Log, a),
        (MathFn::Hypot, _) => (target * target - if left { b * b } else { a * a }).sqrt(),
        (MathFn::IeeeRemainder, true) => target,
        (MathFn::IeeeRemainder, false) => a - target,
    }
}
