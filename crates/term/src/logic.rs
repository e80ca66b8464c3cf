//! Builds and simplifies conditions and choices.

use beanproof_lang::{Arith, Primitive};

use crate::{Comparison, Const, Interval, Linear, Node, Sort, Term, Unary, concrete};

/// Comparing a constant with a choice among at most this many constants leaves only the choice's conditions.
const MANY_CHOICES: u8 = 130;

impl Term {
    /// Java's `==`, on numbers or truth values.
    pub fn equals(self, rhs: Self) -> Self {
        self.compare(Comparison::Equal, rhs)
    }

    pub fn less(self, rhs: Self) -> Self {
        self.compare(Comparison::Less, rhs)
    }

    pub fn less_eq(self, rhs: Self) -> Self {
        self.compare(Comparison::LessEq, rhs)
    }

    pub fn compare(self, comparison: Comparison, rhs: Self) -> Self {
        debug_assert_eq!(self.sort(), rhs.sort(), "{self:?} {comparison:?} {rhs:?}");
        let test = |a, b| Const::Bool(concrete::compare(comparison, a, b));
        match (self.as_const(), rhs.as_const(), comparison) {
            (_, Some(b), _) if self.is_choice(MANY_CHOICES) => self.map_choices(&|a| test(a, b)),
            (Some(a), _, _) if rhs.is_choice(MANY_CHOICES) => rhs.map_choices(&|b| test(a, b)),
            _ if self.sort() == Sort::Bool => self.ite(rhs, rhs.negated()),
            _ if self.sort().is_floating() => self.compare_floats(comparison, rhs),
            (_, _, Comparison::LessEq) => rhs.less(self).negated(),
            _ if let Some(truth) = Interval::of_node(Node::Compare(comparison, self, rhs), Self::bounds).single() => {
                Self::bool(truth != 0)
            }
            _ if let (Some(a), Some(b)) = (self.as_widened_int(), rhs.as_widened_int()) => a.compare(comparison, b),
            _ if self.is_choice(2)
                && rhs.is_choice(2)
                && let Node::Ite(condition, a, b) = self.node() =>
            {
                condition.ite(a.compare(comparison, rhs), b.compare(comparison, rhs))
            }
            (_, _, Comparison::Equal) if self.is_search_up_to(rhs) => rhs.less_eq(self),
            (_, _, Comparison::Equal) if rhs.is_search_up_to(self) => self.less_eq(rhs),
            (_, _, Comparison::Equal) => equals_zero(Linear::difference(self, rhs)),
            (_, _, Comparison::Less) => self.less_integers(rhs),
        }
    }

    /// Whether this is a search that ends at `end`, and so is never greater.
    fn is_search_up_to(self, end: Self) -> bool {
        matches!(self.node(), Node::First(_, to, _) if to == end)
    }

    /// The `Int` that this `Long` or `Double` is an exact copy of.
    fn as_widened_int(self) -> Option<Self> {
        match self.node() {
            Node::Unary(Unary::Convert(Primitive::Long | Primitive::Double), inner) if inner.sort() == Sort::Int => {
                Some(inner)
            }
            Node::Const(Const::Long(value)) => i32::try_from(value).ok().map(Self::int),
            Node::Const(Const::Double(value)) if f64::from(value as i32) == value => Some(Self::int(value as i32)),
            _ => None,
        }
    }

    /// The `Float` that this `Double` is an exact copy of.
    fn as_widened_float(self) -> Option<Self> {
        match self.node() {
            Node::Unary(Unary::Convert(Primitive::Double), inner) if inner.sort() == Sort::Float => Some(inner),
            Node::Const(Const::Double(value)) if f64::from(value as f32) == value => Some(Self::float(value as f32)),
            _ => None,
        }
    }

    fn compare_floats(self, comparison: Comparison, rhs: Self) -> Self {
        let is_nan = |term: Self| term.as_const().is_some_and(|value| value.to_f64().is_nan());
        if is_nan(self) || is_nan(rhs) || (self == rhs && comparison == Comparison::Less) {
            return Self::bool(false);
        }
        let narrowed = |narrow: fn(Self) -> Option<Self>| narrow(self).zip(narrow(rhs));
        if let Some((a, b)) = narrowed(Self::as_widened_int).or_else(|| narrowed(Self::as_widened_float)) {
            return a.compare(comparison, b);
        }
        let swap =
            comparison == Comparison::Equal && (self.as_const().is_some() || (rhs.as_const().is_none() && rhs < self));
        Self::intern(if swap { Node::Compare(comparison, rhs, self) } else { Node::Compare(comparison, self, rhs) })
    }

    fn less_integers(self, rhs: Self) -> Self {
        if self == rhs || rhs.is_search_up_to(self) {
            return Self::bool(false);
        }
        let sort = self.sort();
        if let (Some(base), offset) = self.split_offset()
            && let (Some(same), other_offset) = rhs.split_offset()
            && base == same
        {
            // `x < x + step` only asks whether the sum wraps around.
            let step = Self::integer(sort, other_offset.wrapping_sub(offset));
            return self.less(Self::integer(sort, Interval::of_sort(sort).low).minus(step));
        }
        let (mut a, mut b) = (Linear::of(self), Linear::of(rhs));
        let (mut left, mut right) = (self, rhs);
        if a.is_exact(Self::bounds) && b.is_exact(Self::bounds) {
            // Neither side wraps, so what they share cancels, provided that the rest does not wrap either.
            let shared: Vec<_> = a.parts.iter().copied().filter(|part| b.parts.contains(part)).collect();
            a.parts.retain(|part| !shared.contains(part));
            b.parts.retain(|part| !shared.contains(part));
            let (bare, other) = if a.parts.is_empty() { (&mut b, &mut a) } else { (&mut a, &mut b) };
            if let (true, Some(moved)) = (other.parts.is_empty(), other.constant.checked_sub(bare.constant)) {
                (bare.constant, other.constant) = (0, moved);
            }
            if a.is_exact(Self::bounds) && b.is_exact(Self::bounds) {
                (left, right) = (a.term(), b.term());
            }
        }
        match (left.as_integer(), right.as_integer()) {
            // A constant goes on the right, so that `x > 4` and `x >= 5` are one term.
            (Some(bound), None) if bound < Interval::of_sort(sort).high => {
                right.less_than_constant(bound + 1).negated()
            }
            (None, Some(bound)) => left.less_than_constant(bound),
            _ => Self::intern(Node::Compare(Comparison::Less, left, right)),
        }
    }

    fn less_than_constant(self, bound: i64) -> Self {
        let constant = Self::integer(self.sort(), bound);
        if self.bounds().width() == 1 && bound == self.bounds().high {
            return self.equals_constant(self.bounds().low);
        }
        Self::intern(Node::Compare(Comparison::Less, self, constant))
    }

    fn equals_constant(self, value: i64) -> Self {
        let bounds = self.bounds();
        let test = |value| Self::intern(Node::Compare(Comparison::Equal, self, Self::integer(self.sort(), value)));
        match self.node() {
            _ if self.is_choice(MANY_CHOICES) => self.map_choices(&|choice| Const::Bool(choice.bits() == value)),
            Node::Arith(Arith::Xor, a, b) if value == 0 || b.as_const().is_some() => {
                let other = b.arith(Arith::Xor, Self::integer(self.sort(), value));
                let swap = other.as_const().is_none() && other < a;
                Self::intern(Node::Compare(
                    Comparison::Equal,
                    if swap { other } else { a },
                    if swap { a } else { other },
                ))
            }
            _ if bounds.width() == 1 && value == bounds.high => test(bounds.low).negated(),
            _ => test(value),
        }
    }

    /// The opposite condition.
    pub fn negated(self) -> Self {
        debug_assert_eq!(self.sort(), Sort::Bool);
        self.negate()
    }

    /// A condition without its negation, and whether it had none.
    pub fn literal(self) -> (Self, bool) {
        match self.node() {
            Node::Unary(Unary::Negate, inner) => (inner, false),
            _ => (self, true),
        }
    }

    pub fn and(self, rhs: Self) -> Self {
        match (self.as_bool(), rhs.as_bool()) {
            (Some(true), _) | (_, Some(false)) => rhs,
            (Some(false), _) | (_, Some(true)) => self,
            _ => self
                .absorb(rhs)
                .or_else(|| rhs.absorb(self))
                .or_else(|| self.neither_less_nor_equal(rhs))
                .or_else(|| rhs.neither_less_nor_equal(self))
                .unwrap_or_else(|| Self::intern(Node::And(self.min(rhs), self.max(rhs)))),
        }
    }

    /// `!(a <= b)`, if `self` is `!(a < b)` and `other` is `!(a == b)`, as three-way comparisons leave them.
    fn neither_less_nor_equal(self, other: Self) -> Option<Self> {
        let ((less, false), (equal, false)) = (self.literal(), other.literal()) else { return None };
        let Node::Compare(Comparison::Less, a, b) = less.node() else { return None };
        let Node::Compare(Comparison::Equal, c, d) = equal.node() else { return None };
        ((a, b) == (c, d) || (a, b) == (d, c)).then(|| a.less_eq(b).negated())
    }

    /// `self && other`, where `self` alone settles `other` or one half of it.
    fn absorb(self, other: Self) -> Option<Self> {
        if let Some(truth) = self.settles(other) {
            return Some(if truth { self } else { Self::bool(false) });
        }
        let (atom, positive) = other.literal();
        let Node::And(a, b) = atom.node() else { return None };
        let truth = self.settles(a).map(|truth| (truth, a)).or_else(|| self.settles(b).map(|truth| (truth, b)));
        match (truth?, positive) {
            ((false, _), true) => Some(Self::bool(false)),
            ((false, _), false) => Some(self),
            ((true, half), true) if half == self => Some(other),
            _ => None,
        }
    }

    /// The value that `other` has whenever `self` holds, if their shapes show it.
    fn settles(self, other: Self) -> Option<bool> {
        let ((own, holds), (atom, positive)) = (self.literal(), other.literal());
        if own == atom {
            return Some(holds == positive);
        }
        let (Node::Compare(known, a, b), Node::Compare(asked, c, d)) = (own.node(), atom.node()) else { return None };
        let excluded = match (known, asked) {
            (Comparison::Less, Comparison::Less) => (a, b) == (d, c),
            (Comparison::Less, Comparison::Equal) | (Comparison::Equal, Comparison::Less) => {
                (a, b) == (c, d) || (a, b) == (d, c)
            }
            (Comparison::Equal, Comparison::Equal) => a == c && b.as_integer().is_some() && d.as_integer().is_some(),
            _ => false,
        };
        (holds && excluded).then_some(!positive)
    }

    pub fn or(self, rhs: Self) -> Self {
        self.negated().and(rhs.negated()).negated()
    }

    pub fn implies(self, rhs: Self) -> Self {
        self.negated().or(rhs)
    }

    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        conditions.into_iter().fold(Self::bool(true), Self::and)
    }

    pub fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        conditions.into_iter().fold(Self::bool(false), Self::or)
    }

    /// `self ? then : otherwise`, for any sort.
    pub fn ite(self, then: Self, otherwise: Self) -> Self {
        debug_assert_eq!((self.sort(), then.sort()), (Sort::Bool, otherwise.sort()));
        if let Some(truth) = self.as_bool() {
            return if truth { then } else { otherwise };
        }
        let (condition, positive) = self.literal();
        let (then, otherwise) = if positive { (then, otherwise) } else { (otherwise, then) };
        let under = |branch: Self, truth: bool| match branch.node() {
            Node::Ite(same, a, b) if same == condition => {
                if truth {
                    a
                } else {
                    b
                }
            }
            _ => branch,
        };
        let (then, otherwise) = (under(then, true), under(otherwise, false));
        match (then.as_bool(), otherwise.as_bool()) {
            _ if then == otherwise => then,
            (Some(true), _) => condition.or(otherwise),
            (Some(false), _) => condition.negated().and(otherwise),
            (_, Some(true)) => condition.implies(then),
            (_, Some(false)) => condition.and(then),
            _ if then == condition => condition.or(otherwise),
            _ if otherwise == condition => condition.and(then),
            _ => Self::intern(Node::Ite(condition, then, otherwise)),
        }
    }
}

/// `sum == 0`, with the oldest part on the left and no part negated.
fn equals_zero(sum: Linear) -> Term {
    let Some(&(_, leading)) = sum.parts.first() else { return Term::bool(sum.constant == 0) };
    let sum = if leading < 0 { sum.times(-1) } else { sum };
    let spare_bits = sum.parts.iter().map(|part| part.1.trailing_zeros()).min().unwrap_or(0);
    if sum.constant.trailing_zeros() < spare_bits {
        return Term::bool(false);
    }
    let (added, subtracted) = sum.parts.iter().partition(|part| part.1 > 0 || part.0 == sum.parts[0].0);
    let left = Linear { parts: added, constant: 0, ..sum };
    let right = Linear { parts: subtracted, ..sum }.times(-1);
    match (&left.parts[..], right.parts.is_empty()) {
        (&[(term, 1)], true) => term.equals_constant(right.constant),
        (&[(term, factor @ 2..)], true) if left.is_exact(Term::bounds) => {
            Term::bool(right.constant % factor == 0).and(term.equals_constant(right.constant / factor))
        }
        _ => Term::intern(Node::Compare(Comparison::Equal, left.term(), right.term())),
    }
}
