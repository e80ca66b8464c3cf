//! Bounds on integers, and how each operator carries them.

use beanproof_lang::{Arith, Primitive};

use crate::{Comparison, Node, Sort, Term, Unary};

/// The integers from `low` to `high`, both included. A truth value counts as 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
}

/// A longer stretch of a table takes the bounds of the whole table.
const LONGEST_TABLE_SCAN: i64 = 512;

impl Interval {
    pub const ANY: Self = Self::new(i64::MIN, i64::MAX);

    pub const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub const fn point(value: i64) -> Self {
        Self::new(value, value)
    }

    pub fn of_type(ty: Primitive) -> Self {
        match ty {
            Primitive::Boolean => Self::new(0, 1),
            Primitive::Byte => Self::new(i8::MIN.into(), i8::MAX.into()),
            Primitive::Char => Self::new(0, u16::MAX.into()),
            Primitive::Short => Self::new(i16::MIN.into(), i16::MAX.into()),
            Primitive::Int => Self::new(i32::MIN.into(), i32::MAX.into()),
            Primitive::Long | Primitive::Float | Primitive::Double => Self::ANY,
        }
    }

    pub fn of_sort(sort: Sort) -> Self {
        match sort {
            Sort::Bool => Self::new(0, 1),
            Sort::Int => Self::of_type(Primitive::Int),
            Sort::Seq(element) => Self::of_type(element),
            Sort::Long | Sort::Float | Sort::Double => Self::ANY,
        }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn single(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, value: i64) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn within(self, outer: Self) -> bool {
        outer.low <= self.low && self.high <= outer.high
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn meet(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// The number of values, less one.
    pub fn width(self) -> u64 {
        self.high.abs_diff(self.low)
    }

    /// The least and greatest result of `+`, `-` or `*` without wrap-around.
    pub fn unwrapped(self, op: Arith, other: Self) -> (i128, i128) {
        let [a, b, c, d] = [self.low, self.high, other.low, other.high].map(i128::from);
        match op {
            Arith::Add => (a + c, b + d),
            Arith::Sub => (a - d, b - c),
            _ => extremes([a * c, a * d, b * c, b * d]),
        }
    }

    /// Whether all of `low..=high` lies within these bounds.
    pub fn holds(self, (low, high): (i128, i128)) -> bool {
        i128::from(self.low) <= low && high <= i128::from(self.high)
    }

    /// Bounds on `low..=high` after it has wrapped around into `self`, the range of a type.
    pub fn wrap(self, (low, high): (i128, i128)) -> Self {
        let modulus = i128::from(self.width()) + 1;
        let shift =
            if self.holds((low, high)) { 0 } else { (low - i128::from(self.low)).div_euclid(modulus) * modulus };
        if high - shift <= self.high.into() { Self::new((low - shift) as i64, (high - shift) as i64) } else { self }
    }

    /// Bounds on a node, from bounds on its children, none of which may be empty.
    pub fn of_node(node: Node, mut bounds: impl FnMut(Term) -> Self) -> Self {
        let sort = node.sort();
        let whole = Self::of_sort(sort);
        if sort.is_floating() {
            return whole;
        }
        match node {
            Node::Const(value) => Self::point(value.bits()),
            Node::Variable(_, ty) => Self::of_type(ty),
            Node::Length(_) => Self::new(0, whole.high),
            Node::Unary(Unary::Negate, a) => {
                let a = bounds(a);
                Self::new(1 - a.high, 1 - a.low)
            }
            Node::Unary(Unary::Convert(to), a) if a.sort().is_integer() => {
                let a = bounds(a);
                Self::of_type(to).wrap((a.low.into(), a.high.into()))
            }
            Node::Arith(op, a, b) => bounds(a).arith(op, bounds(b), sort),
            Node::Compare(comparison, a, b) if !a.sort().is_floating() => bounds(a).compare(comparison, bounds(b)),
            Node::And(a, b) => {
                let (a, b) = (bounds(a), bounds(b));
                Self::new(a.low & b.low, a.high & b.high)
            }
            Node::Ite(condition, a, b) => match bounds(condition).single() {
                Some(0) => bounds(b),
                Some(_) => bounds(a),
                None => bounds(a).hull(bounds(b)),
            },
            Node::Select(sequence, index) => of_cells(sequence, bounds(index)),
            Node::First(from, to, _) => {
                let to = bounds(to);
                Self::new(bounds(from).low.min(to.low), to.high)
            }
            _ => whole,
        }
    }

    fn compare(self, comparison: Comparison, other: Self) -> Self {
        let (always, sometimes) = match comparison {
            Comparison::Equal => (self.single().is_some() && self == other, !self.meet(other).is_empty()),
            Comparison::Less => (self.high < other.low, self.low < other.high),
            Comparison::LessEq => (self.high <= other.low, self.low <= other.high),
        };
        Self::new(always.into(), sometimes.into())
    }

    fn arith(self, op: Arith, other: Self, sort: Sort) -> Self {
        let whole = Self::of_sort(sort);
        let (low, high) = (i128::from(self.low), i128::from(self.high));
        let farthest = i64::from(sort.bits() - 1);
        let distance = Self::new(0, farthest).wrap((other.low.into(), other.high.into()));
        let (near, far) = (distance.low, distance.high);
        match op {
            Arith::Add | Arith::Sub | Arith::Mul => whole.wrap(self.unwrapped(op, other)),
            Arith::Div if other.contains(0) => {
                let reach = if other.low < 0 { (low.min(-high), high.max(-low)) } else { (low.min(0), high.max(0)) };
                whole.wrap(reach)
            }
            Arith::Div => {
                let (c, d) = (i128::from(other.low), i128::from(other.high));
                whole.wrap(extremes([low / c, low / d, high / c, high / d]))
            }
            Arith::Rem => match other.single().map(i128::from) {
                Some(divisor) if divisor != 0 && low / divisor == high / divisor => {
                    whole.wrap((low % divisor, high % divisor))
                }
                _ if other.contains(0) => self.hull(Self::point(0)),
                _ => {
                    let most = (other.low.unsigned_abs().max(other.high.unsigned_abs()) - 1) as i64;
                    self.hull(Self::point(0)).meet(Self::new(-most, most))
                }
            },
            Arith::Shl => whole.wrap(extremes([low << near, low << far, high << near, high << far])),
            Arith::Ushr if self.low < 0 && near == 0 => whole,
            Arith::Ushr if self.high < 0 => {
                let modulus = 1 << sort.bits();
                Self::new(((low + modulus) >> far) as i64, ((high + modulus) >> near) as i64)
            }
            Arith::Ushr if self.low < 0 => Self::new(0, whole.high >> (near - 1)),
            Arith::Shr | Arith::Ushr => whole.wrap(extremes([low >> near, low >> far, high >> near, high >> far])),
            Arith::And | Arith::Or | Arith::Xor => self.bitwise(op, other),
        }
    }

    fn bitwise(self, op: Arith, other: Self) -> Self {
        if let (Some(a), Some(b)) = (self.single(), other.single()) {
            return Self::point(crate::concrete::long(op, a, b));
        }
        if let (Arith::And, Some(mask @ 1..)) = (op, other.single())
            && mask & mask.wrapping_add(1) == 0
            && self.low & !mask == self.high & !mask
        {
            return Self::new(self.low & mask, self.high & mask);
        }
        let both = self.hull(other);
        let mask = (u64::MAX >> 1 >> (both.high.max(!both.low).max(1).leading_zeros() - 1)) as i64;
        match op {
            Arith::And if both.low >= 0 => Self::new(0, self.high.min(other.high)),
            Arith::And if self.low >= 0 => Self::new(0, self.high),
            Arith::And if other.low >= 0 => Self::new(0, other.high),
            Arith::And if both.high < 0 => Self::new(!mask, self.high.min(other.high)),
            Arith::And => Self::new(!mask, both.high),
            Arith::Or if both.low >= 0 => {
                Self::new(self.low.max(other.low), mask.min(self.high.saturating_add(other.high)))
            }
            Arith::Or if self.high < 0 || other.high < 0 => Self::new(both.low, -1),
            Arith::Xor if both.low >= 0 || both.high < 0 => Self::new(0, mask),
            Arith::Xor if self.high.min(other.high) < 0 && self.low.max(other.low) >= 0 => Self::new(!mask, -1),
            _ => Self::new(!mask, mask),
        }
    }
}

fn extremes([a, b, c, d]: [i128; 4]) -> (i128, i128) {
    (a.min(b).min(c).min(d), a.max(b).max(c).max(d))
}

fn of_cells(sequence: Term, indices: Interval) -> Interval {
    if !sequence.is_table() {
        return sequence.bounds();
    }
    let cells = sequence.cells();
    let inside = indices.meet(Interval::new(0, cells.len() as i64 - 1));
    if inside.is_empty() {
        return Interval::point(0);
    }
    if inside.high - inside.low > LONGEST_TABLE_SCAN {
        return sequence.bounds();
    }
    let start = if inside == indices { cells[inside.low as usize].bounds() } else { Interval::point(0) };
    cells[inside.low as usize..=inside.high as usize].iter().fold(start, |bounds, cell| bounds.hull(cell.bounds()))
}
