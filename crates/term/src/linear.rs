//! Integer terms as sums of multiples, which is the normal form of `+`, `-` and multiplication by a constant.

use beanproof_lang::Arith;

use crate::{Const, Interval, Node, Sort, Term};

/// Sums stay this short, so that building one takes constant time. A longer sum counts as one part.
const MOST_PARTS: usize = 8;

/// `constant + Σ factor × term`, which equals a term up to wrap-around.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Linear {
    pub sort: Sort,
    pub constant: i64,
    /// Ordered by term, with no factor of zero.
    pub parts: Vec<(Term, i64)>,
}

impl Linear {
    pub fn of(term: Term) -> Self {
        let mut sum = Self { sort: term.sort(), constant: 0, parts: Vec::new() };
        let (base, offset) = term.split_offset();
        sum.constant = offset;
        let Some(base) = base else { return sum };
        // A normal sum leans to the left.
        let mut rest = base;
        for _ in 0..MOST_PARTS {
            match rest.node() {
                Node::Arith(op @ (Arith::Add | Arith::Sub), left, right) => {
                    sum.add_product(right, if op == Arith::Add { 1 } else { -1 });
                    rest = left;
                }
                _ => {
                    sum.add_product(rest, 1);
                    return sum;
                }
            }
        }
        Self { parts: vec![(base, 1)], constant: offset, ..sum }
    }

    fn wrapped(&self, value: i64) -> i64 {
        Const::from_bits(self.sort, value).bits()
    }

    fn add_product(&mut self, term: Term, sign: i64) {
        match term.node() {
            Node::Const(value) => {
                self.constant = self.wrapped(self.constant.wrapping_add(value.bits().wrapping_mul(sign)))
            }
            Node::Arith(Arith::Mul, base, factor) if let Some(factor) = factor.as_integer() => {
                self.add_part(base, factor.wrapping_mul(sign));
            }
            _ => self.add_part(term, sign),
        }
    }

    fn add_part(&mut self, term: Term, factor: i64) {
        let (position, before) = match self.parts.binary_search_by_key(&term, |part| part.0) {
            Ok(position) => (position, self.parts.remove(position).1),
            Err(position) => (position, 0),
        };
        let factor = self.wrapped(before.wrapping_add(factor));
        if factor != 0 {
            self.parts.insert(position, (term, factor));
        }
    }

    /// `self + factor × other`.
    pub fn plus_multiple(mut self, other: &Self, factor: i64) -> Self {
        self.constant = self.wrapped(self.constant.wrapping_add(other.constant.wrapping_mul(factor)));
        for &(term, own) in &other.parts {
            self.add_part(term, own.wrapping_mul(factor));
        }
        self
    }

    pub fn times(&self, factor: i64) -> Self {
        Self { sort: self.sort, constant: 0, parts: Vec::new() }.plus_multiple(self, factor)
    }

    pub fn difference(a: Term, b: Term) -> Self {
        Self::of(a).plus_multiple(&Self::of(b), -1)
    }

    /// The least and greatest value of the sum without wrap-around, given bounds on its parts.
    pub fn unwrapped(&self, mut bounds: impl FnMut(Term) -> Interval) -> (i128, i128) {
        self.parts.iter().fold((self.constant.into(), self.constant.into()), |(low, high), &(term, factor)| {
            let (least, most) = bounds(term).unwrapped(Arith::Mul, Interval::point(factor));
            (low.saturating_add(least), high.saturating_add(most))
        })
    }

    /// Whether the sum, taken over the integers, always equals its term.
    pub fn is_exact(&self, bounds: impl FnMut(Term) -> Interval) -> bool {
        Interval::of_sort(self.sort).holds(self.unwrapped(bounds))
    }

    /// The sum as a term in normal form: added parts, then subtracted parts, then the constant.
    pub fn term(&self) -> Term {
        let product = |term, factor| match factor {
            1 => term,
            _ => Term::intern(Node::Arith(Arith::Mul, term, Term::integer(self.sort, factor))),
        };
        let added = self.parts.iter().filter(|part| part.1 > 0);
        let mut sum = None;
        for &(term, factor) in added.chain(self.parts.iter().filter(|part| part.1 < 0)) {
            sum = Some(match sum {
                None => product(term, factor),
                Some(sum) if factor > 0 => Term::intern(Node::Arith(Arith::Add, sum, product(term, factor))),
                Some(sum) => Term::intern(Node::Arith(Arith::Sub, sum, product(term, factor.wrapping_neg()))),
            });
        }
        let constant = Term::integer(self.sort, self.constant);
        match sum {
            None => constant,
            Some(sum) if self.constant == 0 => sum,
            Some(sum) => Term::intern(Node::Arith(Arith::Add, sum, constant)),
        }
    }
}

impl Term {
    /// An integer as `base + offset`, up to wrap-around. A constant has no base.
    pub fn split_offset(self) -> (Option<Self>, i64) {
        match self.node() {
            Node::Const(value) => (None, value.bits()),
            Node::Arith(Arith::Add, base, offset) if let Some(offset) = offset.as_integer() => (Some(base), offset),
            _ => (Some(self), 0),
        }
    }
}
