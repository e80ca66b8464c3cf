//! States what a case shows about its terms as linear inequalities.
//!
//! Each term is a sum over the terms that are not linear in this case, and over the number of times that operators
//! wrap around. A float that is not NaN stands for its rank among the doubles.

use beanproof_lang::Arith;
use beanproof_term::{Comparison, Interval, Node, Sort, Term, Unary};

use super::elimination::{Sum, System};
use super::network::{Case, Network, quotient_of};
use super::position;
use crate::range::Range;

/// A longer sum becomes a variable of its own.
const MOST_PARTS: usize = 24;
/// The longest stretch of a table that is tested for being a straight line.
const LONGEST_LINE: u64 = 256;

/// The variable for the term at a place has that number. Those for the case's choices follow.
pub struct Relations<'a> {
    pub(super) network: &'a Network<'a>,
    pub(super) case: &'a mut Case,
    sums: Vec<Sum>,
    system: System,
}

impl<'a> Relations<'a> {
    /// Also bounds the case's choices. Nothing, if the case is empty.
    pub fn of(network: &'a Network, case: &'a mut Case) -> Option<System> {
        let positions = network.terms.iter().zip(&case.ranges).map(|(term, range)| match term.sort() {
            sort if sort.is_floating() && range.float.nan => Interval::ANY,
            sort if sort.is_floating() => range.ranks(Sort::Double),
            _ => range.integer,
        });
        let system = System::new(positions.chain(case.choices.iter().copied()).collect());
        let mut relations = Self { network, case, sums: Vec::new(), system };
        network.fuel.spend(4 * network.terms.len());
        for (at, &term) in network.terms.iter().enumerate() {
            let sum = match term.sort() {
                Sort::Bool => relations.comparison(at).and(None),
                sort if sort.is_floating() => relations.float(term),
                _ => relations.integer(at),
            };
            let own = relations.variable(at);
            let sum = match sum {
                Some(sum) if sum.parts.len() <= MOST_PARTS && !own.parts.is_empty() => {
                    let Interval { low, high } = relations.system.bounds[at];
                    relations.between(&sum, low.into(), high.into());
                    sum
                }
                Some(sum) => {
                    relations.ordered(&sum, &own, 0);
                    own
                }
                None => own,
            };
            relations.sums.push(sum);
        }
        (0..network.twins.len()).for_each(|pair| _ = relations.order_twins(pair));
        relations.case.choices.iter().all(|choice| !choice.is_empty()).then_some(relations.system)
    }

    fn variable(&self, variable: usize) -> Sum {
        self.system.bounds[variable].single().map_or_else(|| Sum::variable(variable), Sum::constant)
    }

    pub(super) fn range(&self, term: Term) -> Range {
        self.network.range(self.case, term)
    }

    /// Nothing, if the term may be NaN.
    pub(super) fn sum(&self, term: Term) -> Option<Sum> {
        if term.sort().is_floating() && self.range(term).float.nan {
            return None;
        }
        Some(match (term.as_const(), self.network.place(term)) {
            (Some(value), _) => Sum::constant(position(value)),
            (_, at) => self.sums.get(at).cloned().unwrap_or_else(|| self.variable(at)),
        })
    }

    /// States that `low + gap <= high`.
    pub(super) fn at_most(&mut self, low: &Sum, gap: i128, high: &Sum) {
        if let Some(room) = high.minus(low) {
            self.system.add(Sum { constant: room.constant - gap, ..room });
        }
    }

    fn between(&mut self, sum: &Sum, low: i128, high: i128) {
        self.at_most(&Sum::constant(low), 0, sum);
        self.at_most(sum, 0, &Sum::constant(high));
    }

    /// States that `a - b` has this sign.
    pub(super) fn ordered(&mut self, a: &Sum, b: &Sum, sign: i64) {
        if sign <= 0 {
            self.at_most(a, (-sign).into(), b);
        }
        if sign >= 0 {
            self.at_most(b, sign.into(), a);
        }
    }

    /// Makes a choice the sign of `a - b`, and states that if the case has fixed it.
    pub(super) fn choose_sign(&mut self, choice: usize, a: &Sum, b: &Sum) -> Option<i64> {
        let (low, high) = a.minus(b)?.extremes(|variable| self.system.bounds[variable])?;
        let signs = self.case.choices[choice].meet(Interval::new(low.signum() as i64, high.signum() as i64));
        self.case.choices[choice] = signs;
        signs.single().inspect(|&sign| self.ordered(a, b, sign))
    }

    fn comparison(&mut self, at: usize) -> Option<()> {
        let Node::Compare(comparison, a, b) = self.network.terms[at].node() else { return None };
        let holds = self.case.ranges[at].integer.single()? == 1;
        let (a, b) = (self.sum(a)?, self.sum(b)?);
        match (comparison, holds) {
            (Comparison::Equal, true) => self.ordered(&a, &b, 0),
            (Comparison::Equal, false) => {
                if self.choose_sign(at, &a, &b)? == 0 {
                    self.system.add(Sum::constant(-1));
                }
            }
            (_, true) => self.at_most(&a, (comparison == Comparison::Less).into(), &b),
            (_, false) => self.at_most(&b, (comparison == Comparison::LessEq).into(), &a),
        }
        Some(())
    }

    /// The branch of an `ite` that the case takes.
    pub(super) fn taken(&self, condition: Term, a: Term, b: Term) -> Option<Sum> {
        self.sum(if self.range(condition).integer.single()? == 1 { a } else { b })
    }

    /// The integer at a place as a sum, if it is one. Otherwise this states what is known of it.
    fn integer(&mut self, at: usize) -> Option<Sum> {
        let term = self.network.terms[at];
        match term.node() {
            Node::Ite(condition, a, b) => self.taken(condition, a, b),
            Node::Unary(Unary::Convert(to), a) if a.sort().is_integer() => {
                let Interval { low, high } = self.range(a).integer;
                self.wrapped(at, self.sum(a)?, (low.into(), high.into()), Interval::of_type(to))
            }
            Node::Arith(op, a, b) => self.arith(at, op, a, b),
            Node::Select(table, index) if table.is_table() => self.line(table, index),
            Node::First(from, to, _) => {
                let (own, start, end) = (self.variable(at), self.sum(from)?, self.sum(to)?);
                self.at_most(&own, 0, &end);
                if self.range(from).integer.high <= self.range(to).integer.low {
                    self.at_most(&start, 0, &own);
                }
                None
            }
            _ => None,
        }
    }

    fn arith(&mut self, at: usize, op: Arith, left: Term, right: Term) -> Option<Sum> {
        let (sort, own) = (left.sort(), self.variable(at));
        let (a, b) = (self.sum(left)?, self.sum(right)?);
        let (a_range, b_range) = (self.range(left).integer, self.range(right).integer);
        let exact = match (op, a_range.single().map(i128::from), b_range.single().map(i128::from)) {
            (Arith::Add, ..) => a.combine(1, &b, 1),
            (Arith::Sub, ..) => a.minus(&b),
            (Arith::Mul, _, Some(factor)) => a.times(factor),
            (Arith::Mul, Some(factor), _) => b.times(factor),
            (Arith::And, _, Some(mask @ 1..)) if mask & (mask + 1) == 0 && right.as_const().is_some() => {
                return self.wrapped(at, a, (a_range.low.into(), a_range.high.into()), Interval::new(0, mask as i64));
            }
            (Arith::Div, _, Some(divisor @ 1..)) => {
                let [low, high] = [a_range.low < 0, a_range.high > 0].map(|side| i128::from(side) * (divisor - 1));
                self.between(&a.combine(1, &own, -divisor)?, -low, high);
                None
            }
            (Arith::Rem, _, Some(divisor)) if let Some(quotient) = quotient_of(self.network.terms[at]) => {
                return a.combine(1, &self.sum(quotient)?, -divisor);
            }
            (Arith::Shr | Arith::Ushr, _, Some(distance)) if distance & i128::from(sort.bits() - 1) != 0 => {
                let unit = 1 << (distance & i128::from(sort.bits() - 1));
                let lift = if op == Arith::Shr || a_range.low >= 0 { 0 } else { 1 << sort.bits() };
                if lift == 0 || a_range.high < 0 {
                    self.between(&a.combine(1, &own, -unit)?, -lift, unit - 1 - lift);
                }
                None
            }
            _ => {
                self.order_result(op, &own, [(a, a_range), (b, b_range)]);
                None
            }
        };
        self.wrapped(at, exact?, a_range.unwrapped(op, b_range), Interval::of_sort(sort))
    }

    /// States how the result of an operator that is not linear compares with its operands.
    fn order_result(&mut self, op: Arith, own: &Sum, [(a, a_range), (b, b_range)]: [(Sum, Interval); 2]) {
        let shrinks = matches!(op, Arith::Div | Arith::Rem | Arith::Shr | Arith::Ushr | Arith::And);
        if shrinks && a_range.low >= 0 {
            self.at_most(own, 0, &a);
        }
        match op {
            Arith::Rem if b_range.low > 0 => self.at_most(own, 1, &b),
            Arith::And if b_range.low >= 0 => self.at_most(own, 0, &b),
            Arith::Or if a_range.low >= 0 && b_range.low >= 0 => {
                [a, b].iter().for_each(|sum| self.at_most(sum, 0, own))
            }
            _ => {}
        }
    }

    /// `exact`, which lies in `reach`, wrapped around into `window`. The choice at the place counts the turns.
    fn wrapped(&mut self, at: usize, exact: Sum, reach: (i128, i128), window: Interval) -> Option<Sum> {
        let modulus = i128::from(window.width()) + 1;
        let (low, high) = exact.extremes(|variable| self.system.bounds[variable]).unwrap_or(reach);
        let result = self.case.ranges[at].integer.meet(window);
        let fewest = -(i128::from(result.high) - low.max(reach.0)).div_euclid(modulus);
        let most = (high.min(reach.1) - i128::from(result.low)).div_euclid(modulus);
        let turns = self.case.choices[at].meet(Interval::new(fewest.try_into().ok()?, most.try_into().ok()?));
        self.case.choices[at] = turns;
        let variable = self.network.terms.len() + at;
        if !turns.is_empty() {
            self.system.bounds[variable] = turns;
        }
        exact.combine(1, &self.variable(variable), -modulus)
    }

    /// A table's cells as a sum, if they rise evenly wherever the index can point.
    fn line(&self, table: Term, index: Term) -> Option<Sum> {
        let (cells, reach) = (table.cells(), self.range(index).integer);
        let stretch = cells.get(usize::try_from(reach.low).ok()?..=usize::try_from(reach.high).ok()?)?;
        let cell = |at: usize| stretch.get(at)?.as_integer().map(i128::from);
        let (start, slope) = (cell(0)?, cell(1)? - cell(0)?);
        let is_line =
            reach.width() <= LONGEST_LINE && (0..stretch.len()).all(|at| cell(at) == Some(start + slope * at as i128));
        self.sum(index)?.minus(&Sum::constant(reach.low))?.combine(slope, &Sum::constant(start), 1).filter(|_| is_line)
    }
}
