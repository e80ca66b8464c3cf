//! How the result of a float operator is ordered against its operands, and against other results.
//!
//! Rounding is monotonic and leaves floats alone, so `a <= b` over the reals still holds after it. A sum or difference
//! is never rounded to zero.

use beanproof_lang::{Arith, Primitive};
use beanproof_term::{Node, Rounding, Sort, Term, Unary};

use super::elimination::Sum;
use super::relations::Relations;
use crate::float_range::FloatRange;

const MOST_TWINS: usize = 12;
/// How many of the newest float operators are searched for twins.
const MOST_CANDIDATES: usize = 64;

/// Two results of one monotonic operator, which differ in one argument.
#[derive(Clone, Copy)]
pub struct Twins {
    pub results: [Term; 2],
    pub arguments: [Term; 2],
    slope: Slope,
}

#[derive(Clone, Copy)]
enum Slope {
    Rising,
    Falling,
    /// It has the sign of this factor or divisor.
    Like(Term),
}

pub fn twins(terms: &[Term]) -> Vec<Twins> {
    let touches_floats = |term: &Term| match term.node() {
        Node::Unary(_, a) | Node::Arith(_, a, _) => a.sort().is_floating() || term.sort().is_floating(),
        _ => false,
    };
    let candidates: Vec<_> = terms.iter().rev().copied().filter(touches_floats).take(MOST_CANDIDATES).collect();
    let pairs = candidates.iter().enumerate().flat_map(|(at, &a)| candidates[..at].iter().map(move |&b| [a, b]));
    pairs.filter_map(as_twins).take(MOST_TWINS).collect()
}

fn as_twins(results: [Term; 2]) -> Option<Twins> {
    let (arguments, slope) = match results.map(Term::node) {
        [Node::Unary(op, a), Node::Unary(same, b)] if op == same && a.sort() == b.sort() => match op {
            Unary::Convert(Primitive::Double) if a.sort() == Sort::Float => return None,
            Unary::Convert(Primitive::Int | Primitive::Long | Primitive::Float | Primitive::Double) => {
                ([a, b], Slope::Rising)
            }
            Unary::Sqrt | Unary::Round(_) => ([a, b], Slope::Rising),
            _ => return None,
        },
        [Node::Arith(op, a, b), Node::Arith(same, c, d)] if op == same => {
            let shared = [(b, d, [a, c]), (a, c, [b, d]), (a, d, [b, c]), (b, c, [a, d])];
            let (way, &(shared, _, arguments)) = shared.iter().enumerate().find(|(_, way)| way.0 == way.1)?;
            match (op, way) {
                (Arith::Add, _) | (Arith::Sub, 0) => (arguments, Slope::Rising),
                (Arith::Sub, 1) => (arguments, Slope::Falling),
                (Arith::Mul, _) | (Arith::Div, 0) => (arguments, Slope::Like(shared)),
                _ => return None,
            }
        }
        _ => return None,
    };
    Some(Twins { results, arguments, slope })
}

/// 1 or -1, if no number in the range has the other sign.
fn side(range: FloatRange) -> Option<i128> {
    (range.low >= 0.0).then_some(1).or((range.high <= 0.0).then_some(-1))
}

impl Relations<'_> {
    /// A float as a sum, if it is a copy of an operand or its negative. Otherwise this states what is known of it.
    pub(super) fn float(&mut self, term: Term) -> Option<Sum> {
        let own = self.sum(term)?;
        match term.node() {
            Node::Ite(condition, a, b) => return self.taken(condition, a, b),
            Node::Unary(Unary::Convert(Primitive::Double), a) if a.sort() == Sort::Float => return self.sum(a),
            Node::Unary(Unary::Negate, a) => return self.sum(a)?.times(-1),
            Node::Unary(Unary::Abs, a) => return self.size(a),
            Node::Unary(Unary::Round(Rounding::Floor), a) => self.at_most(&own, 0, &self.sum(a)?),
            Node::Unary(Unary::Round(Rounding::Ceil), a) => self.at_most(&self.sum(a)?, 0, &own),
            Node::Unary(Unary::Sqrt, a) => self.order_scaled(term, a, self.range(a).float, true)?,
            Node::Arith(op @ (Arith::Add | Arith::Sub), a, b) => {
                self.order_sum(term, a, b, if op == Arith::Add { 1 } else { -1 })?;
            }
            Node::Arith(Arith::Mul, a, b) => {
                self.order_scaled(term, a, self.range(b).float, false);
                self.order_scaled(term, b, self.range(a).float, false);
            }
            Node::Arith(Arith::Div, a, b) => {
                self.order_scaled(term, a, self.range(b).float, true);
                let quotient = self.range(term).float.unary(Unary::Abs, term.sort());
                if quotient.high < 1.0 || quotient.low > 1.0 {
                    self.ordered(&self.size(a)?, &self.size(b)?, if quotient.low > 1.0 { 1 } else { -1 });
                }
            }
            Node::Arith(Arith::Rem, a, b) => {
                let size = self.size(term)?;
                for (bound, gap) in [(self.size(a), 0), (self.size(b), 1)] {
                    bound.into_iter().for_each(|bound| self.at_most(&size, gap, &bound));
                }
            }
            _ => {}
        }
        None
    }

    /// The rank of the absolute value.
    fn size(&self, term: Term) -> Option<Sum> {
        self.sum(term)?.times(side(self.range(term).float)?)
    }

    /// `result` is `a + sign × b`.
    fn order_sum(&mut self, result: Term, a: Term, b: Term, sign: i128) -> Option<()> {
        let (own, left, right) = (self.sum(result)?, self.sum(a)?, self.sum(b)?.times(sign)?);
        let (zero, total) = (Sum::default(), left.combine(1, &right, 1)?);
        for (base, step, sign) in [(&left, b, sign), (&right, a, 1)] {
            if let Some(side) = side(self.range(step).float) {
                self.at_most(&zero, 0, &own.minus(base)?.times(side * sign)?);
            }
        }
        // Ranks are symmetric about zero, so their sum has the sign of the numbers' sum.
        let FloatRange { low, high, .. } = self.range(result).float;
        if low >= 0.0 {
            self.at_most(&zero, (low > 0.0).into(), &total);
        }
        if high <= 0.0 {
            self.at_most(&total, (high < 0.0).into(), &zero);
        }
        Some(())
    }

    /// `result` is `base` multiplied or divided by something on the same side of 1 as `scale`.
    fn order_scaled(&mut self, result: Term, base: Term, scale: FloatRange, divides: bool) -> Option<()> {
        let (own, base, scale) = (self.size(result)?, self.size(base)?, scale.unary(Unary::Abs, result.sort()));
        let (smaller, larger) = if divides { (&own, &base) } else { (&base, &own) };
        if scale.low >= 1.0 {
            self.at_most(smaller, 0, larger);
        }
        if scale.high <= 1.0 {
            self.at_most(larger, 0, smaller);
        }
        Some(())
    }

    pub(super) fn order_twins(&mut self, pair: usize) -> Option<()> {
        let Twins { results, arguments, slope } = self.network.twins[pair];
        let slope = match slope {
            Slope::Rising => 1,
            Slope::Falling => -1,
            // A divisor of zero has either sign.
            Slope::Like(scale) => match self.range(scale).float {
                range if range.has_zero() && matches!(results[0].node(), Node::Arith(Arith::Div, ..)) => return None,
                range => side(range)?,
            },
        };
        let rise = self.sum(results[0])?.minus(&self.sum(results[1])?)?;
        let choice = self.network.terms.len() + pair;
        match self.choose_sign(choice, &self.sum(arguments[0])?, &self.sum(arguments[1])?)? {
            0 => self.ordered(&rise, &Sum::default(), 0),
            sign => self.at_most(&Sum::default(), 0, &rise.times(slope * i128::from(sign))?),
        }
        Some(())
    }
}
