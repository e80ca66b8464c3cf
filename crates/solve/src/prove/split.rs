//! Divides a case, at a term under those that its trial point gets wrong.

use beanproof_lang::Arith;
use beanproof_term::{Interval, Model, Node, Sort, Term, Unary};

use super::Tactic;
use super::network::{Case, Network};
use crate::range::{Range, number_at, rank};

/// A choice with more values than this is not split.
const MOST_CHOICES: u64 = 4;

/// Cases that together cover `case`, or nothing if the tactic has no split left.
pub fn cases(network: &Network, case: Case, point: &Model, tactic: Tactic) -> Option<Vec<Case>> {
    let is_wrong = |at: usize| point.try_eval(network.terms[at]).is_none_or(|value| !case.ranges[at].contains(value));
    let splitter = Splitter { network, case: &case };
    let binding = || splitter.cone(|at| network.is_binding(&case, at));
    match tactic {
        Tactic::Relations => splitter.by_shape(&splitter.cone(is_wrong)).or_else(|| splitter.by_shape(&binding())),
        Tactic::Bisection => splitter.by_halves(&binding()),
    }
}

/// The rank halfway between the numbers at the ends, or halfway between the ends if they are not finite.
pub fn middle(sort: Sort, ranks: Interval) -> i64 {
    let [low, high] = [ranks.low, ranks.high].map(|end| number_at(sort, end).to_f64());
    let halfway = low / 2.0 + high / 2.0;
    if sort.is_floating() && halfway.is_finite() { rank(sort, halfway) } else { ranks.low.midpoint(ranks.high) }
}

struct Splitter<'a> {
    network: &'a Network<'a>,
    case: &'a Case,
}

impl Splitter<'_> {
    fn truth(&self, condition: Term) -> Option<bool> {
        self.network.range(self.case, condition).integer.single().map(|truth| truth == 1)
    }

    /// The places of the roots and of all that their values depend on in this case, oldest first.
    fn cone(&self, is_root: impl Fn(usize) -> bool) -> Vec<usize> {
        let Network { terms, operands, .. } = self.network;
        let mut inside = vec![false; terms.len()];
        for at in (0..terms.len()).rev() {
            // A condition whose value is fixed matters only if it is a root itself.
            let is_fixed = terms[at].sort() == Sort::Bool && self.truth(terms[at]).is_some();
            inside[at] = (inside[at] && !is_fixed) || is_root(at);
            let unused = match terms[at].node() {
                _ if !inside[at] => continue,
                Node::Ite(condition, a, b) => self.truth(condition).map(|truth| if truth { b } else { a }),
                _ => None,
            };
            operands[at].iter().filter(|&&place| Some(terms[place]) != unused).for_each(|&place| inside[place] = true);
        }
        (0..terms.len()).filter(|&at| inside[at]).collect()
    }

    fn by_shape(&self, suspects: &[usize]) -> Option<Vec<Case>> {
        let Network { terms, twins, .. } = self.network;
        let is_suspect = |term: &Term| suspects.binary_search(&self.network.place(*term)).is_ok();
        let pairs = twins.iter().enumerate().filter(|(_, pair)| pair.results.iter().any(is_suspect));
        let places = || suspects.iter().copied();
        let floats = || places().filter(|&at| terms[at].sort().is_floating());
        (places().find_map(|at| self.by_condition(at)))
            .or_else(|| floats().find_map(|at| self.by_nan(at)))
            .or_else(|| places().find_map(|at| self.by_operand_signs(at)))
            .or_else(|| places().find_map(|at| self.by_choice(at)))
            .or_else(|| pairs.map(|(pair, _)| terms.len() + pair).find_map(|choice| self.by_choice(choice)))
    }

    fn by_halves(&self, suspects: &[usize]) -> Option<Vec<Case>> {
        let Network { terms, operands, .. } = self.network;
        let is_leaf = |&at: &usize| {
            operands[at].is_empty() || matches!(terms[at].node(), Node::Select(..) | Node::Unary(Unary::ToBits, _))
        };
        let leaves = || suspects.iter().copied().filter(is_leaf);
        let shape = suspects.iter().find_map(|&at| self.by_condition(at));
        shape.or_else(|| leaves().find_map(|at| self.by_nan(at))).or_else(|| {
            let ranks = |at: usize| self.case.ranges[at].ranks(terms[at].sort());
            let at = leaves().filter(|&at| ranks(at).low < ranks(at).high).min_by_key(|&at| self.case.halvings[at])?;
            // Halving the ranks finds the order of magnitude, and halving the numbers the leading digits.
            let by_ranks = self.case.halvings[at] % 3 == 2;
            let cut =
                if by_ranks { ranks(at).low.midpoint(ranks(at).high) } else { middle(terms[at].sort(), ranks(at)) };
            let mut halves = self.by_rank(at, cut.clamp(ranks(at).low + 1, ranks(at).high))?;
            halves.iter_mut().for_each(|half| half.halvings[at] += 1);
            Some(halves)
        })
    }

    /// Splits an open comparison or other condition.
    fn by_condition(&self, at: usize) -> Option<Vec<Case>> {
        (self.network.terms[at].sort() == Sort::Bool).then(|| self.by_rank(at, 1)).flatten()
    }

    fn by_nan(&self, at: usize) -> Option<Vec<Case>> {
        let (sort, range) = (self.network.terms[at].sort(), self.case.ranges[at]);
        let parts = [Range::of_ranks(sort, range.ranks(sort), false), Range::NAN];
        (sort.is_floating() && range.float.nan && range.float.has_numbers())
            .then(|| parts.map(|part| self.case.with_range(at, part)).into())
    }

    /// Splits an operand whose sign, or size against 1, decides what is known of the operator.
    fn by_operand_signs(&self, at: usize) -> Option<Vec<Case>> {
        let term = self.network.terms[at];
        let (sort, operands) = (term.sort(), &self.network.operands[at]);
        let cuts = match term.node() {
            Node::Arith(Arith::Mul | Arith::Div, ..) | Node::Unary(Unary::Sqrt, _) if sort.is_floating() => {
                vec![0, rank(sort, 1.0), rank(sort, -1.0) + 1]
            }
            Node::Arith(..) | Node::Unary(Unary::Abs, _) if sort.is_floating() => vec![0],
            Node::Arith(Arith::Div | Arith::Rem | Arith::Ushr | Arith::And | Arith::Or | Arith::Xor, ..) => vec![0],
            _ => return None,
        };
        let places = operands.iter().copied().chain(sort.is_floating().then_some(at));
        places.flat_map(|place| cuts.iter().map(move |&cut| (place, cut))).find_map(|(at, cut)| self.by_rank(at, cut))
    }

    /// The ranks from `cut` on, and the rest, if there are both.
    fn by_rank(&self, at: usize, cut: i64) -> Option<Vec<Case>> {
        let (sort, range) = (self.network.terms[at].sort(), self.case.ranges[at]);
        let Interval { low, high } = range.ranks(sort);
        let part = |low, high, nan| self.case.with_range(at, Range::of_ranks(sort, Interval::new(low, high), nan));
        (low < cut && cut <= high).then(|| vec![part(cut, high, false), part(low, cut - 1, range.float.nan)])
    }

    fn by_choice(&self, choice: usize) -> Option<Vec<Case>> {
        let span = self.case.choices[choice];
        let mut values: Vec<_> = (1..MOST_CHOICES).contains(&span.width()).then(|| (span.low..=span.high).collect())?;
        values.sort_by_key(|value| value.unsigned_abs());
        let with = |value| {
            let mut case = self.case.clone();
            case.choices[choice] = Interval::point(value);
            case
        };
        Some(values.into_iter().map(with).collect())
    }
}
