//! Refutes `!=` by multiplying out. Wrapping `+`, `-` and `*` form a ring, so an identity of polynomials holds in Java.

use std::collections::BTreeMap;

use beanproof_lang::{Arith, Primitive};
use beanproof_term::{Comparison, Const, Node, Sort, Term, Unary};

use crate::query::Query;

const MOST_MONOMIALS: usize = 64;
const HIGHEST_DEGREE: usize = 6;
/// How far below a comparison its sides are multiplied out. It bounds the work and the native recursion.
const DEEPEST: u32 = 10;
const MOST_EQUATIONS: usize = 32;

/// Each product of terms, sorted, with its factor, which is never zero.
#[derive(Clone)]
struct Polynomial {
    sort: Sort,
    monomials: BTreeMap<Vec<Term>, i64>,
}

impl Polynomial {
    fn monomial(sort: Sort, terms: Vec<Term>, factor: i64) -> Self {
        let mut polynomial = Self { sort, monomials: BTreeMap::new() };
        polynomial.add(terms, factor);
        polynomial
    }

    /// The low bits of `term` that `sort` holds.
    fn of(sort: Sort, term: Term, depth: u32) -> Option<Self> {
        let of = |operand| Self::of(sort, operand, depth - 1);
        match term.node() {
            Node::Const(value) => Some(Self::monomial(sort, Vec::new(), value.bits())),
            _ if depth == 0 => Some(Self::monomial(sort, vec![term], 1)),
            Node::Arith(Arith::Add, a, b) => of(a)?.plus_multiple(&of(b)?, 1),
            Node::Arith(Arith::Sub, a, b) => of(a)?.plus_multiple(&of(b)?, -1),
            Node::Arith(Arith::Mul, a, b) => of(a)?.times(&of(b)?),
            Node::Unary(Unary::Convert(Primitive::Int | Primitive::Long), a)
                if sort == Sort::Int && a.sort().is_integer() =>
            {
                of(a)
            }
            _ => Some(Self::monomial(sort, vec![term], 1)),
        }
    }

    fn difference(sort: Sort, a: Term, b: Term) -> Option<Self> {
        Self::of(sort, a, DEEPEST)?.plus_multiple(&Self::of(sort, b, DEEPEST)?, -1)
    }

    fn add(&mut self, terms: Vec<Term>, factor: i64) {
        let sum = self.monomials.remove(&terms).unwrap_or(0).wrapping_add(factor);
        let wrapped = Const::from_bits(self.sort, sum).bits();
        if wrapped != 0 {
            self.monomials.insert(terms, wrapped);
        }
    }

    fn plus_multiple(mut self, other: &Self, factor: i64) -> Option<Self> {
        other.monomials.iter().for_each(|(terms, own)| self.add(terms.clone(), own.wrapping_mul(factor)));
        (self.monomials.len() <= MOST_MONOMIALS).then_some(self)
    }

    fn times(&self, other: &Self) -> Option<Self> {
        let mut product = Self::monomial(self.sort, Vec::new(), 0);
        for (terms, factor) in &self.monomials {
            for (other_terms, other_factor) in &other.monomials {
                let mut both = [&terms[..], other_terms].concat();
                both.sort_unstable();
                (both.len() <= HIGHEST_DEGREE && product.monomials.len() <= MOST_MONOMIALS).then_some(())?;
                product.add(both, factor.wrapping_mul(*other_factor));
            }
        }
        Some(product)
    }

    fn with(&self, replaced: Term, value: &Self) -> Option<Self> {
        self.monomials.iter().try_fold(Self::monomial(self.sort, Vec::new(), 0), |sum, (terms, &factor)| {
            let (powers, others): (Vec<_>, _) = terms.iter().partition(|&&term| term == replaced);
            let rest = Self::monomial(self.sort, others, factor);
            sum.plus_multiple(&powers.iter().try_fold(rest, |product, _| product.times(value))?, 1)
        })
    }

    /// A term that occurs just once, on its own, and what it must be for the polynomial to be zero.
    fn solved(&self) -> Option<(Term, Self)> {
        let occurrences = |term: &Term| self.monomials.keys().flatten().filter(|other| *other == term).count();
        let (term, sign) = self.monomials.iter().find_map(|(terms, &factor)| match terms[..] {
            [term] if matches!(factor, 1 | -1) && occurrences(&term) == 1 => Some((term, factor)),
            _ => None,
        })?;
        Some((term, Self::monomial(self.sort, vec![term], 1).plus_multiple(self, -sign)?))
    }

    /// Whether it is `other` times a whole number.
    fn is_multiple_of(&self, other: &Self) -> bool {
        let ratio = || {
            let (terms, factor) = other.monomials.first_key_value()?;
            self.monomials.get(terms)?.checked_div(*factor)
        };
        let rest = ratio().and_then(|ratio| self.clone().plus_multiple(other, ratio.wrapping_neg()));
        rest.is_some_and(|rest| rest.monomials.is_empty())
    }
}

/// Whether two integers must differ, though the query's equations make them the same polynomial.
pub fn is_contradictory(query: &Query) -> bool {
    let is_beyond_sums = |term: &Term| match term.node() {
        Node::Arith(Arith::Mul, _, b) => term.sort().is_integer() && b.as_const().is_none(),
        Node::Unary(Unary::Convert(Primitive::Int), a) => a.sort() == Sort::Long,
        _ => false,
    };
    if !query.nodes.iter().any(is_beyond_sums) {
        return false;
    }
    let (mut equal, mut different, mut at_least) = (Vec::new(), Vec::new(), Vec::new());
    for (atom, holds) in query.constraints.iter().map(|constraint| constraint.literal()) {
        match atom.node() {
            Node::Compare(comparison, a, b) if a.sort().is_integer() => match (comparison, holds) {
                (Comparison::Equal, true) => equal.push((a, b)),
                (Comparison::Equal, false) => different.push((a, b)),
                (Comparison::Less, false) if at_least.contains(&(b, a)) => equal.push((a, b)),
                (Comparison::Less, false) => at_least.push((a, b)),
                _ => {}
            },
            _ => {}
        }
    }
    [Sort::Int, Sort::Long].into_iter().any(|sort| {
        let differences = |pairs: &[(Term, Term)], fits: &dyn Fn(Sort) -> bool| -> Vec<Polynomial> {
            let newest = pairs.iter().rev().filter(|pair| fits(pair.0.sort())).take(MOST_EQUATIONS);
            newest.filter_map(|&(a, b)| Polynomial::difference(sort, a, b)).collect()
        };
        let nonzero = differences(&different, &|own| own == sort);
        !nonzero.is_empty() && reduces_to_zero(nonzero, differences(&equal, &|own| own.bits() >= sort.bits()))
    })
}

/// Whether one of `polynomials` is zero wherever all of `zeros` are.
fn reduces_to_zero(mut polynomials: Vec<Polynomial>, mut zeros: Vec<Polynomial>) -> bool {
    loop {
        let vanishes = |one: &Polynomial| one.monomials.is_empty() || zeros.iter().any(|zero| one.is_multiple_of(zero));
        if polynomials.iter().any(vanishes) {
            return true;
        }
        let Some((at, (term, value))) = zeros.iter().enumerate().find_map(|(at, zero)| Some((at, zero.solved()?)))
        else {
            return false;
        };
        zeros.swap_remove(at);
        for list in [&mut polynomials, &mut zeros] {
            *list = list.iter().filter_map(|polynomial| polynomial.with(term, &value)).collect();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use beanproof_term::Model;
    use fastrand::Rng;

    fn contradict(conditions: &[Term]) -> bool {
        Query::new(conditions).is_some_and(|query| is_contradictory(&query))
    }

    #[test]
    fn equations_carry_over_to_the_next_turn() {
        let [sum, step, count, end] = [0, 1, 2, 3].map(|id| Term::variable(id, Primitive::Int));
        let product = |other: Term| step.arith(Arith::Mul, other);
        let known = sum.equals(product(count));
        let next = product(count.plus(Term::int(1)));
        assert!(contradict(&[known, sum.plus(step).equals(next).negated()]));
        assert!(!contradict(&[known, sum.equals(next).negated()]));
        assert!(contradict(&[known, count.less_eq(end), end.less_eq(count), sum.equals(product(end)).negated()]));
        assert!(!contradict(&[known, count.less_eq(end), sum.equals(product(end)).negated()]));
    }

    fn random_term(rng: &mut Rng, ty: Primitive, depth: u32) -> Term {
        let own = [Primitive::Int, Primitive::Long, Primitive::Byte][rng.usize(..3)];
        match rng.u32(..if depth == 0 { 3 } else { 8 }) {
            0 => Term::long([1, -1, 2, 1 << 16, 1 << 31, 1 << 32][rng.usize(..6)]).convert(ty),
            1 | 2 => Term::variable(rng.u32(..2), Primitive::Int).convert(ty),
            3 => random_term(rng, Sort::of(own).widest_type(), depth - 1).convert(own).convert(ty),
            choice => {
                let op = [Arith::Add, Arith::Sub, Arith::Mul, Arith::Mul][choice as usize - 4];
                random_term(rng, ty, depth - 1).arith(op, random_term(rng, ty, depth - 1))
            }
        }
    }

    #[test]
    fn what_a_model_satisfies_is_not_contradictory() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..20_000 {
            let mut model = Model::default();
            for id in 0..2 {
                let value = [0, 1, -1, 256, 1 << 16, i32::MIN][rng.usize(..6)];
                model.set(Term::variable(id, Primitive::Int), Const::Int(value));
            }
            let conditions = [(); 5].map(|()| {
                let ty = if rng.bool() { Primitive::Int } else { Primitive::Long };
                let (a, b) = (random_term(&mut rng, ty, 3), random_term(&mut rng, ty, 1));
                let condition = if rng.u8(..4) > 0 { a.equals(b) } else { a.less(b) };
                if model.satisfies(condition) { condition } else { condition.negated() }
            });
            assert!(!contradict(&conditions), "{conditions:#?}");
        }
    }
}
