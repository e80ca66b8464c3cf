//! A query's terms, and the narrowing of their ranges from operands to results and back.
//!
//! The way back has one rule for all operators: an operand loses the longest stretch at either end on which the
//! operator's range misses the result's. So it is as exact about rounding and wrap-around as the way forwards.

use beanproof_lang::Arith;
use beanproof_term::{Interval, Node, Sort, Term, Unary};

use super::Fuel;
use super::float_order::{Twins, twins};
use crate::graph::{as_cell, operands};
use crate::query::Query;
use crate::range::Range;

/// Narrowing goes on at least this many times, and then while some range shrinks by a good part.
const LEAST_ROUNDS: u32 = 2;

pub struct Network<'a> {
    /// The closed subterms that are not constant, children first. A term's *place* is its index here.
    pub terms: Vec<Term>,
    /// The places of each term's distinct operands.
    pub operands: Vec<Vec<usize>>,
    pub twins: Vec<Twins>,
    pub fuel: &'a Fuel,
}

/// A part of the space of solutions.
#[derive(Clone)]
pub struct Case {
    /// By place.
    pub ranges: Vec<Range>,
    /// By place, how often an operator wraps around, or the sign of the difference of an equation's sides. Then the
    /// sign of the difference of each pair of twins' arguments.
    pub choices: Vec<Interval>,
    /// By place, how often the range has been halved.
    pub halvings: Vec<u16>,
    /// The places whose range has changed since the last narrowing.
    changed: Vec<bool>,
}

impl Case {
    pub fn with_range(&self, at: usize, range: Range) -> Self {
        let mut case = self.clone();
        (case.ranges[at], case.changed[at]) = (range, true);
        case
    }
}

/// The quotient that goes with a remainder by a constant.
pub fn quotient_of(term: Term) -> Option<Term> {
    let Node::Arith(Arith::Rem, a, divisor) = term.node() else { return None };
    divisor.as_integer().filter(|&divisor| divisor > 0).map(|_| a.arith(Arith::Div, divisor))
}

impl<'a> Network<'a> {
    pub fn new(query: &Query, fuel: &'a Fuel) -> Self {
        let mut terms: Vec<_> = query.nodes.iter().copied().filter(|term| term.is_closed()).collect();
        let quotients: Vec<_> = terms.iter().copied().filter_map(quotient_of).collect();
        let is_new = |term: Term| as_cell(term).is_none() && query.nodes.binary_search(&term).is_err();
        terms.extend(Term::subterms(quotients, is_new));
        terms.retain(|term| term.as_const().is_none() && !matches!(term.sort(), Sort::Seq(_)));
        terms.sort_unstable();
        terms.dedup();
        let places = |&term: &Term| {
            let body = term.node().binder().map(|binder| binder.body);
            let outside = operands(term).filter(|&operand| Some(operand) != body);
            let mut places: Vec<_> = outside.filter_map(|operand| terms.binary_search(&operand).ok()).collect();
            places.dedup();
            places
        };
        Self { operands: terms.iter().map(places).collect(), twins: twins(&terms), terms, fuel }
    }

    /// The place of a term that has one.
    pub fn place(&self, term: Term) -> usize {
        self.terms.partition_point(|&other| other < term)
    }

    pub fn range(&self, case: &Case, term: Term) -> Range {
        self.terms.binary_search(&term).map_or_else(|_| Range::of_shape(term), |at| case.ranges[at])
    }

    /// Whether narrower inputs could tell more than inequalities do.
    pub fn is_nonlinear(&self) -> bool {
        self.terms.iter().any(|term| match term.node() {
            Node::Arith(Arith::Mul | Arith::Div | Arith::Rem | Arith::Shl, _, b) if b.as_const().is_none() => true,
            Node::Arith(..) | Node::Math(..) => term.sort().is_floating(),
            Node::Unary(op, a) => op != Unary::Negate && (term.sort().is_floating() || a.sort().is_floating()),
            _ => false,
        })
    }

    /// The case that holds every solution.
    pub fn whole(&self, query: &Query) -> Case {
        let range = |term: &Term| match query.constraints.binary_search(term) {
            Ok(_) => Interval::point(1).into(),
            Err(_) => query.range(*term),
        };
        let count = self.terms.len();
        Case {
            ranges: self.terms.iter().map(range).collect(),
            choices: vec![Interval::ANY; count + self.twins.len()],
            halvings: vec![0; count],
            changed: vec![true; count],
        }
    }

    /// The range that the operands give the term at a place, perhaps with another range for one of them.
    fn image(&self, case: &Case, at: usize, other: Option<(usize, Range)>) -> Range {
        self.fuel.spend(1);
        let child = |child| match (self.operands[at].iter().find(|&&place| self.terms[place] == child), other) {
            (Some(&place), Some((replaced, range))) if place == replaced => range,
            (Some(&place), _) => case.ranges[place],
            (None, _) => Range::of_shape(child),
        };
        Range::of_operator(self.terms[at], child)
    }

    /// Whether the operands allow the term at a place a value that the case does not.
    pub fn is_binding(&self, case: &Case, at: usize) -> bool {
        !self.image(case, at, None).within(case.ranges[at])
    }

    /// Nothing, if the case is empty.
    pub fn narrow(&self, case: &mut Case) -> Option<()> {
        for round in 1.. {
            let before = case.ranges.clone();
            let mut stale = std::mem::replace(&mut case.changed, vec![false; before.len()]);
            let is_stale = |stale: &[bool], at: usize| stale[at] || self.operands[at].iter().any(|&place| stale[place]);
            for at in 0..before.len() {
                if is_stale(&stale, at) {
                    let range = case.ranges[at].meet(self.image(case, at, None))?;
                    stale[at] |= !case.ranges[at].within(range);
                    case.ranges[at] = range;
                }
            }
            for at in (0..before.len()).rev() {
                if self.operands[at].is_empty() || !is_stale(&stale, at) || !self.is_binding(case, at) {
                    continue;
                }
                for &operand in &self.operands[at] {
                    let range = self.trimmed(case, at, operand)?;
                    if !case.ranges[operand].within(range) {
                        (case.ranges[operand], case.changed[operand], stale[operand]) = (range, true, true);
                    }
                }
            }
            let shrank = |at: usize| case.ranges[at].is_well_within(before[at], self.terms[at].sort());
            let goes_on = case.changed.contains(&true) && (round < LEAST_ROUNDS || (0..before.len()).any(shrank));
            if !goes_on || self.fuel.is_spent() {
                break;
            }
        }
        Some(())
    }

    /// The range of an operand without the ends, and the NaN, that cannot give the term at a place its value.
    fn trimmed(&self, case: &Case, at: usize, operand: usize) -> Option<Range> {
        let (sort, range) = (self.terms[operand].sort(), case.ranges[operand]);
        let fits = |part: Range| match self.terms[at].node() {
            // The bits of the zeros, and of the NaNs, lie too far apart for one range.
            Node::Unary(Unary::ToBits, _) => part.float.has_bits(case.ranges[at].integer, sort),
            _ => self.image(case, at, Some((operand, part))).meet(case.ranges[at]).is_some(),
        };
        let fits_ranks = |low, high| fits(Range::of_ranks(sort, Interval::new(low, high), false));
        let nan = sort.is_floating() && range.float.nan && fits(Range::NAN);
        let Interval { low, high } = range.ranks(sort);
        if low > high || !fits_ranks(low, high) {
            return nan.then_some(Range::NAN);
        }
        let low = first_kept(low, high, |end| fits_ranks(low, end));
        let high = !first_kept(!high, !low, |end| fits_ranks(!end, high));
        Some(Range::of_ranks(sort, Interval::new(low, high), nan))
    }
}

/// A rank in `low..=high` that is `low`, or follows one of which `is_needed` is false.
fn first_kept(mut low: i64, mut high: i64, is_needed: impl Fn(i64) -> bool) -> i64 {
    // Most often nothing goes, or one value does.
    for _ in 0..2 {
        if low == high || is_needed(low) {
            return low;
        }
        low += 1;
    }
    while low < high {
        let middle = low + (high.abs_diff(low) / 2) as i64;
        if is_needed(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}
