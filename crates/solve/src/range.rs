//! The range of a term, from its children's ranges and the recorded domains.

use beanproof_lang::{Arith, Primitive};
use beanproof_term::{Const, Interval, Node, Sort, Term, Unary, concrete};

use crate::domain::{Domain, Restriction, nan_key, number_keys, value_at};
use crate::float_range::{FloatRange, float_of};

/// Bounds on a term. The half that does not suit its sort allows everything.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub integer: Interval,
    pub float: FloatRange,
}

impl Range {
    pub const NAN: Self = Self { integer: Interval::ANY, float: FloatRange { nan: true, ..FloatRange::EMPTY } };

    /// What the term's shape alone shows.
    pub fn of_shape(term: Term) -> Self {
        term.as_const().map_or_else(|| term.bounds().into(), Self::of_value)
    }

    fn of_value(value: Const) -> Self {
        if value.sort().is_floating() {
            FloatRange::spanning([value.to_f64()]).into()
        } else {
            Interval::point(value.bits()).into()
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
        let mut range = Self::of_operator(term, child);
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
        range.unless_empty()
    }

    /// The range that the operator of `term` gives on its children's ranges.
    pub fn of_operator(term: Term, child: impl FnMut(Term) -> Self) -> Self {
        if term.sort().is_floating() {
            floating(term, child).into()
        } else {
            integer(term, child).meet(term.bounds()).into()
        }
    }

    fn unless_empty(self) -> Option<Self> {
        (!self.integer.is_empty() && (self.float.has_numbers() || self.float.nan)).then_some(self)
    }

    pub fn meet(self, other: Self) -> Option<Self> {
        Self { integer: self.integer.meet(other.integer), float: self.float.meet(other.float) }.unless_empty()
    }

    pub fn within(self, outer: Self) -> bool {
        let (own, other) = (self.float, outer.float);
        let numbers = !own.has_numbers() || (other.low <= own.low && own.high <= other.high);
        self.integer.within(outer.integer) && numbers && (other.nan || !own.nan)
    }

    /// Whether this lacks the NaN of `outer`, or a good part of its values or of its width.
    pub fn is_well_within(self, outer: Self, sort: Sort) -> bool {
        let count = |range: Self| range.ranks(sort).high as f64 - range.ranks(sort).low as f64;
        let width = |range: Self| range.float.high - range.float.low;
        let is_narrower =
            self.float.has_numbers() && (count(self) < count(outer) * 0.9 || width(self) < width(outer) * 0.9);
        is_narrower || self.float.nan != outer.float.nan || self.float.has_numbers() != outer.float.has_numbers()
    }

    pub fn contains(self, value: Const) -> bool {
        Self::of_value(value).within(self)
    }

    /// The [`rank`]s of the numbers.
    pub fn ranks(self, sort: Sort) -> Interval {
        match self.float {
            _ if !sort.is_floating() => self.integer,
            range if range.has_numbers() => Interval::new(rank(sort, range.low), rank(sort, range.high)),
            _ => Interval::new(1, 0),
        }
    }

    /// The numbers with these ranks, and perhaps NaN if the sort has one.
    pub fn of_ranks(sort: Sort, ranks: Interval, nan: bool) -> Self {
        if !sort.is_floating() {
            return ranks.into();
        }
        let [low, high] = [ranks.low, ranks.high].map(|end| number_at(sort, end).to_f64());
        FloatRange { low, high, nan }.into()
    }
}

/// How many floats a number lies above zero. Both zeros have rank 0.
pub fn rank(sort: Sort, number: f64) -> i64 {
    let size = float_of(sort, number.abs()).bits();
    if number < 0.0 { -size } else { size }
}

/// The number with a rank. An integer is its own rank.
pub fn number_at(sort: Sort, rank: i64) -> Const {
    match sort.is_floating() && rank < 0 {
        true => concrete::negate(Const::from_bits(sort, rank.wrapping_neg())),
        false => Const::from_bits(sort, rank),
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
        Node::Unary(Unary::ToBits, a) => child(a).float.bits(a.sort()),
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
        Node::Unary(Unary::FromBits, a) => FloatRange::of_bits(child(a).integer, sort),
        Node::Unary(op, a) if a.sort().is_floating() => child(a).float.unary(op, a.sort()),
        Node::Arith(Arith::Mul, a, b) if a == b => child(a).float.square(sort),
        Node::Arith(op @ (Arith::Sub | Arith::Div), a, b) if a == b => child(a).float.against_itself(op),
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
