//! Builds and simplifies terms that compute numbers.

use beanproof_lang::{Arith, MathClass, MathFn, Primitive};

use crate::{Const, Interval, Linear, Node, Rounding, Sort, Term, Unary, concrete};

/// An operator on a choice among at most this many constants becomes a choice among its results.
const FEW_CHOICES: u8 = 4;

impl Term {
    /// Java's `self op rhs`. Both have the same sort, except that a shift distance is an `Int`.
    pub fn arith(self, op: Arith, rhs: Self) -> Self {
        let shifts = matches!(op, Arith::Shl | Arith::Shr | Arith::Ushr);
        debug_assert_eq!(rhs.sort(), if shifts { Sort::Int } else { self.sort() }, "{self:?} {op:?} {rhs:?}");
        match (self.as_const(), rhs.as_const()) {
            (_, Some(b)) if self.is_choice(FEW_CHOICES) => self.map_choices(&|a| concrete::arith(op, a, b)),
            (Some(a), _) if rhs.is_choice(FEW_CHOICES) => rhs.map_choices(&|b| concrete::arith(op, a, b)),
            _ if self.sort().is_floating() => Self::intern(Node::Arith(op, self, rhs)),
            _ => match op {
                Arith::Add => Linear::of(self).plus_multiple(&Linear::of(rhs), 1).term(),
                Arith::Sub => Linear::difference(self, rhs).term(),
                Arith::Div | Arith::Rem => self.divide(op, rhs),
                Arith::Shl | Arith::Shr | Arith::Ushr => self.shift(op, rhs),
                Arith::Mul | Arith::And | Arith::Or | Arith::Xor => {
                    let swap = self.as_const().is_some() || (rhs.as_const().is_none() && rhs < self);
                    let (a, b) = if swap { (rhs, self) } else { (self, rhs) };
                    match (op, b.as_integer()) {
                        (Arith::Mul, Some(factor)) => Linear::of(a).times(factor).term(),
                        (Arith::Mul, None) => Self::intern(Node::Arith(op, a, b)),
                        (_, Some(mask)) => a.mask(op, mask),
                        (_, None) => a.bitwise(op, b),
                    }
                }
            },
        }
    }

    pub fn plus(self, rhs: Self) -> Self {
        self.arith(Arith::Add, rhs)
    }

    pub fn minus(self, rhs: Self) -> Self {
        self.arith(Arith::Sub, rhs)
    }

    /// Java's `-self`.
    pub fn negate(self) -> Self {
        match self.node() {
            Node::Unary(Unary::Negate, inner) => inner,
            _ if self.sort().is_integer() => self.arith(Arith::Mul, Self::integer(self.sort(), -1)),
            _ => self.fold(Unary::Negate),
        }
    }

    fn divide(self, op: Arith, rhs: Self) -> Self {
        let sort = self.sort();
        let quotient = match rhs.as_integer() {
            Some(1) => Some(self),
            Some(-1) => Some(self.negate()),
            Some(divisor) if divisor > 0 => self.exact_quotient(divisor).filter(|(_, rest)| *rest == 0).map(|q| q.0),
            _ => None,
        };
        match (op, quotient) {
            (Arith::Div, Some(quotient)) => quotient,
            (_, Some(_)) => Self::integer(sort, 0),
            (Arith::Div, _)
                if let Node::Arith(Arith::Div, inner, earlier) = self.node()
                    && let (Some(earlier @ 1..), Some(later @ 1..)) = (earlier.as_integer(), rhs.as_integer())
                    && let Some(both) =
                        earlier.checked_mul(later).filter(|&both| Interval::of_sort(sort).contains(both)) =>
            {
                inner.divide(op, Self::integer(sort, both))
            }
            (Arith::Rem, _) if self.bounds().low >= 0 && self.bounds().high < rhs.bounds().low => self,
            _ => Self::intern(Node::Arith(op, self, rhs)),
        }
    }

    /// The floored quotient and remainder of a sum that never wraps and whose factors `divisor` divides.
    fn exact_quotient(self, divisor: i64) -> Option<(Self, i64)> {
        let mut sum = Linear::of(self);
        if sum.parts.iter().any(|part| part.1 % divisor != 0) || !sum.is_exact(Self::bounds) {
            return None;
        }
        let rest = sum.constant.rem_euclid(divisor);
        sum.constant = sum.constant.div_euclid(divisor);
        sum.parts.iter_mut().for_each(|part| part.1 /= divisor);
        Some((sum.term(), rest))
    }

    fn shift(self, op: Arith, rhs: Self) -> Self {
        let sort = self.sort();
        let op = if op == Arith::Ushr && self.bounds().low >= 0 { Arith::Shr } else { op };
        let farthest = sort.bits() as i32 - 1;
        let Some(distance) = rhs.as_int().map(|distance| distance & farthest) else {
            return Self::intern(Node::Arith(op, self, rhs));
        };
        match (op, self.node()) {
            _ if distance == 0 => self,
            (Arith::Shl, _) => self.arith(Arith::Mul, Self::integer(sort, 1 << distance)),
            (Arith::Shr, _)
                if distance < 63
                    && let Some((quotient, _)) = self.exact_quotient(1 << distance) =>
            {
                quotient
            }
            (Arith::Shr, Node::Arith(Arith::Shr, inner, earlier)) if let Some(earlier) = earlier.as_int() => {
                Self::intern(Node::Arith(op, inner, Self::int(farthest.min(earlier + distance))))
            }
            _ => Self::intern(Node::Arith(op, self, Self::int(distance))),
        }
    }

    /// A bitwise operator with a constant.
    fn mask(self, op: Arith, mask: i64) -> Self {
        let sort = self.sort();
        let keeps_low_bits = op == Arith::And && mask > 0 && mask & mask.wrapping_add(1) == 0;
        match (op, mask, self.node()) {
            (Arith::And, -1, _) | (Arith::Or | Arith::Xor, 0, _) => self,
            (Arith::And, 0, _) | (Arith::Or, -1, _) => Self::integer(sort, mask),
            (Arith::Xor, -1, _) => Self::integer(sort, -1).minus(self),
            _ if keeps_low_bits && self.bounds().within(Interval::new(0, mask)) => self,
            (_, _, Node::Arith(inner_op, inner, earlier))
                if inner_op == op
                    && let Some(earlier) = earlier.as_integer() =>
            {
                inner.arith(op, Self::integer(sort, concrete::long(op, earlier, mask)))
            }
            (Arith::And, 0.., Node::Unary(Unary::Convert(narrow), inner))
                if inner.sort() == sort && mask as u64 <= Interval::of_type(narrow).width() =>
            {
                inner.mask(op, mask)
            }
            (Arith::And, _, _) if let Some(low) = self.known_low_bits(mask) => Self::integer(sort, low & mask),
            _ => Self::intern(Node::Arith(op, self, Self::integer(sort, mask))),
        }
    }

    /// A constant that agrees with this sum under `mask`, because every factor is a multiple of a higher bit.
    fn known_low_bits(self, mask: i64) -> Option<i64> {
        let sum = Linear::of(self);
        let used = i64::BITS - mask.leading_zeros();
        sum.parts.iter().all(|part| part.1.trailing_zeros() >= used).then_some(sum.constant)
    }

    fn bitwise(self, op: Arith, rhs: Self) -> Self {
        let sort = self.sort();
        if self == rhs {
            return if op == Arith::Xor { Self::integer(sort, 0) } else { self };
        }
        let [zero, one] = [0, 1].map(|value| Self::integer(sort, value));
        if self.bounds().hull(rhs.bounds()).within(Interval::new(0, 1)) {
            let (a, b) = (self.equals(one), rhs.equals(one));
            let truth = match op {
                Arith::And => a.and(b),
                Arith::Or => a.or(b),
                _ => a.equals(b).negated(),
            };
            return truth.ite(one, zero);
        }
        let rejoined = (op == Arith::Or).then(|| self.rejoin(rhs).or_else(|| rhs.rejoin(self))).flatten();
        rejoined.unwrap_or_else(|| Self::intern(Node::Arith(op, self, rhs)))
    }

    /// `x`, if `self` is `x & 0xff` and `high` is `x >> 8 << 8`, or likewise for another width.
    fn rejoin(self, high: Self) -> Option<Self> {
        let Node::Arith(Arith::And, whole, mask) = self.node() else { return None };
        let Node::Arith(Arith::Mul, shifted, factor) = high.node() else { return None };
        let Node::Arith(Arith::Shr, same, distance) = shifted.node() else { return None };
        let unit = 1_i64 << distance.as_int().filter(|distance| (1..31).contains(distance))?;
        (same == whole && factor.as_integer()? == unit && mask.as_integer()? == unit - 1).then_some(whole)
    }

    /// Java's cast. To `boolean` it keeps the lowest bit.
    pub fn convert(self, to: Primitive) -> Self {
        let (sort, target) = (self.sort(), Sort::of(to));
        let fits = self.bounds().within(Interval::of_type(to));
        match self.node() {
            _ if sort == target && fits => self,
            // Narrow types are reached from `int` only.
            _ if target == Sort::Int && to != Primitive::Int && sort != Sort::Int => {
                self.convert(Primitive::Int).convert(to)
            }
            _ if to == Primitive::Boolean => self.arith(Arith::And, Self::int(1)),
            Node::Unary(Unary::Convert(middle), inner) if passes_through(inner, middle, to) => inner.convert(to),
            _ => self.fold(Unary::Convert(to)),
        }
    }

    /// The raw bits of a float. In a proof, a NaN has any of its patterns.
    pub fn to_bits(self) -> Self {
        self.fold(Unary::ToBits)
    }

    pub fn from_bits(self) -> Self {
        match self.node() {
            Node::Unary(Unary::ToBits, inner) => inner,
            _ => self.fold(Unary::FromBits),
        }
    }

    pub fn sqrt(self) -> Self {
        self.fold(Unary::Sqrt)
    }

    /// Java's `Math.abs`.
    pub fn abs(self) -> Self {
        match self.node() {
            _ if self.sort().is_integer() => self.less(Self::integer(self.sort(), 0)).ite(self.negate(), self),
            Node::Unary(Unary::Abs, _) => self,
            _ => self.fold(Unary::Abs),
        }
    }

    pub fn round(self, rounding: Rounding) -> Self {
        match self.node() {
            Node::Unary(Unary::Round(_), _) => self,
            _ => self.fold(Unary::Round(rounding)),
        }
    }

    /// A call whose exact result only the real JVM knows, so it is never folded.
    pub fn math(class: MathClass, function: MathFn, arguments: &[Self]) -> Self {
        Self::intern(Node::Math(class, function, arguments[0], arguments[function.arity() - 1]))
    }

    pub fn unary(self, op: Unary) -> Self {
        match op {
            Unary::Negate => self.negate(),
            Unary::Convert(to) => self.convert(to),
            Unary::ToBits => self.to_bits(),
            Unary::FromBits => self.from_bits(),
            Unary::Sqrt => self.sqrt(),
            Unary::Abs => self.abs(),
            Unary::Round(rounding) => self.round(rounding),
        }
    }

    fn fold(self, op: Unary) -> Self {
        if self.is_choice(FEW_CHOICES) {
            self.map_choices(&|value| concrete::unary(op, value))
        } else {
            Self::intern(Node::Unary(op, self))
        }
    }

    /// Whether this is a constant, or a tree of `ite`s over at most `most` constants.
    pub(crate) fn is_choice(self, most: u8) -> bool {
        (1..=most).contains(&self.entry().choices)
    }

    /// Replaces each constant of a choice. The recursion is as shallow as the choice is small.
    pub(crate) fn map_choices(self, function: &dyn Fn(Const) -> Const) -> Self {
        match self.node() {
            Node::Ite(condition, a, b) => condition.ite(a.map_choices(function), b.map_choices(function)),
            Node::Const(value) => Self::constant(function(value)),
            _ => unreachable!("a choice holds only constants"),
        }
    }
}

/// Whether casting `value` to `middle` makes no difference to a later cast to `to`.
fn passes_through(value: Term, middle: Primitive, to: Primitive) -> bool {
    let [from, via, target] = [value.sort(), Sort::of(middle), Sort::of(to)];
    match (from, via) {
        (Sort::Int, Sort::Long) => true,
        (Sort::Int, Sort::Int) => target == Sort::Int && to.bytes() <= middle.bytes(),
        (Sort::Long, Sort::Int) => target != Sort::Int && value.bounds().within(Interval::of_type(middle)),
        (Sort::Int, Sort::Double) => true,
        (Sort::Int, Sort::Float) => value.bounds().within(Interval::new(-(1 << 24), 1 << 24)),
        // A round trip changes the bits of a signalling NaN.
        (Sort::Float, Sort::Double) => target != Sort::Float,
        _ => false,
    }
}
