//! The range of a term, from its children's ranges and the recorded domains.

use beanproof_lang::{Arith, Primitive};
use beanproof_term::{Const, Interval, Node, Sort, Term, Unary, concrete};

use crate::domain::{Domain, Restriction, nan_key, number_keys, value_at};
use crate::float_range::FloatRange;

/// Bounds on a term. The half that does not suit its sort allows everything.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub integer: Interval,
    pub float: FloatRange,
}

impl Range {
    /// What the term's shape alone shows.
    pub fn of_shape(term: Term) -> Self {
        match term.as_const() {
            Some(value) if value.sort().is_floating() => FloatRange::spanning([value.to_f64()]).into(),
            _ => term.bounds().into(),
        }
    }

    /// The range of `term`, or nothing if the domains contradict one another.
    pub fn of<'a>(
        term: Term,
        domain: impl Fn(Term) -> Option<&'a Domain>,
        child: impl FnMut(Term) -> Self,
    ) -> Option<Self> {
        let sort = term.sort();
        if sort == Sort::Bool {
            let restriction = Restriction::of(term);
            if restriction.subject != term
                && let Some(truth) = domain(restriction.subject).and_then(|domain| domain.decides(restriction))
            {
                return Some(Interval::point(truth.into()).into());
            }
        }
        let mut range =
            if sort.is_floating() { floating(term, child).into() } else { Self::from(integer(term, child)) };
        range.integer = range.integer.meet(term.bounds());
        match domain(term) {
            Some(domain) if sort.is_floating() => {
                let numbers = domain.clip(number_keys(sort));
                let [low, high] = [numbers.low, numbers.high].map(|key| value_at(sort, key).to_f64());
                let numbers = if numbers.is_empty() { FloatRange::EMPTY } else { FloatRange::spanning([low, high]) };
                range.float = range.float.meet(FloatRange { nan: domain.contains(nan_key(sort)), ..numbers });
            }
            Some(domain) => range.integer = domain.clip(range.integer),
            None => {}
        }
        (!range.integer.is_empty() && (range.float.has_numbers() || range.float.nan)).then_some(range)
    }
}

impl From<Interval> for Range {
    fn from(integer: Interval) -> Self {
        Self { integer, float: FloatRange::ANY }
    }
}

impl From<FloatRange> for Range {
    fn from(float: FloatRange) -> Self {
        Self { integer: Interval::ANY, float }
    }
}

fn integer(term: Term, mut child: impl FnMut(Term) -> Range) -> Interval {
    match term.node() {
        Node::Compare(comparison, a, b) if a.sort().is_floating() => {
            let left = child(a).float;
            if a == b {
                Interval::new((!left.nan).into(), left.has_numbers().into())
            } else {
                left.compare(comparison, child(b).float)
            }
        }
        Node::Unary(op @ Unary::Convert(Primitive::Int | Primitive::Long), a) if a.sort().is_floating() => {
            child(a).float.truncated(op)
        }
        node => Interval::of_node(node, |term| child(term).integer),
    }
}

fn floating(term: Term, mut child: impl FnMut(Term) -> Range) -> FloatRange {
    let sort = term.sort();
    match term.node() {
        Node::Unary(op @ Unary::Convert(_), a) if a.sort().is_integer() => {
            let Interval { low, high } = child(a).integer;
            FloatRange::spanning([low, high].map(|end| concrete::unary(op, Const::Long(end)).to_f64()))
        }
        Node::Unary(op, a) if a.sort().is_floating() => child(a).float.unary(op, a.sort()),
        Node::Arith(Arith::Mul, a, b) if a == b => child(a).float.square(sort),
        Node::Arith(op, a, b) => child(a).float.arith(op, child(b).float, sort),
        Node::Math(_, function, a, b) => {
            let first = child(a).float;
            first.math(function, if a == b { first } else { child(b).float })
        }
        Node::Ite(condition, a, b) => match child(condition).integer.single() {
            Some(0) => child(b).float,
            Some(_) => child(a).float,
            None => child(a).float.hull(child(b).float),
        },
        _ => Range::of_shape(term).float,
    }
}
