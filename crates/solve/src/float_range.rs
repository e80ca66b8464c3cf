//! Bounds on floats, and how each operator carries them.
//!
//! Rounding is monotonic, so an exact operator takes its extremes at the corners of its operands' ranges. For the
//! functions of `Math`, only what their documentation promises is used: the special cases, the range of the result,
//! and an error of at most 2.5 ulps, which the bounds here leave ample room for.

use std::f64::consts::{FRAC_PI_2, PI};

use beanproof_lang::{Arith, MathFn};
use beanproof_term::{Comparison, Const, Interval, Sort, Unary, concrete};

const INFINITY: f64 = f64::INFINITY;

/// The numbers from `low` to `high`, with both zeros if either, and perhaps NaN.
#[derive(Clone, Copy, Debug)]
pub struct FloatRange {
    pub low: f64,
    pub high: f64,
    pub nan: bool,
}

impl FloatRange {
    pub const ANY: Self = Self { low: -INFINITY, high: INFINITY, nan: true };
    pub const EMPTY: Self = Self { low: INFINITY, high: -INFINITY, nan: false };

    pub fn spanning(values: impl IntoIterator<Item = f64>) -> Self {
        values.into_iter().fold(Self::EMPTY, |range, value| Self {
            low: range.low.min(value),
            high: range.high.max(value),
            nan: range.nan || value.is_nan(),
        })
    }

    pub fn has_numbers(self) -> bool {
        self.low <= self.high
    }

    pub fn hull(self, other: Self) -> Self {
        let [a, b] = [self, other].map(|range| if range.has_numbers() { range } else { Self::EMPTY });
        Self { low: a.low.min(b.low), high: a.high.max(b.high), nan: self.nan || other.nan }
    }

    pub fn meet(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high), nan: self.nan && other.nan }
    }

    fn or_nan(self, nan: bool) -> Self {
        Self { nan: self.nan || nan, ..self }
    }

    pub fn has_zero(self) -> bool {
        self.low <= 0.0 && 0.0 <= self.high
    }

    fn magnitude(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    fn has_infinity(self) -> bool {
        self.magnitude() == INFINITY
    }

    fn ends(self, sort: Sort) -> [Const; 2] {
        [self.low, self.high].map(|end| float_of(sort, end))
    }

    pub fn compare(self, comparison: Comparison, other: Self) -> Interval {
        let (always, sometimes) = match comparison {
            Comparison::Equal => (self.high <= other.low && other.high <= self.low, self.meet(other).has_numbers()),
            Comparison::Less => (self.high < other.low, self.low < other.high),
            Comparison::LessEq => (self.high <= other.low, self.low <= other.high),
        };
        let sometimes = sometimes && self.has_numbers() && other.has_numbers();
        Interval::new((always && sometimes && !self.nan && !other.nan).into(), sometimes.into())
    }

    /// The bounds of a cast to an integer type.
    pub fn truncated(self, op: Unary) -> Interval {
        let [low, high] = self.ends(Sort::Double).map(|end| concrete::unary(op, end).bits());
        match (self.has_numbers(), self.nan) {
            (false, _) => Interval::point(0),
            (true, true) => Interval::new(low, high).hull(Interval::point(0)),
            (true, false) => Interval::new(low, high),
        }
    }

    /// Bounds on the raw bits. A zero or a NaN may have either sign.
    pub fn bits(self, sort: Sort) -> Interval {
        if self.nan || self.has_zero() {
            return Interval::ANY;
        }
        let [low, high] = self.ends(sort).map(Const::bits);
        Interval::new(low.min(high), low.max(high))
    }

    /// Whether one of these floats has its raw bits in `bits`.
    pub fn has_bits(self, bits: Interval, sort: Sort) -> bool {
        let both = self.meet(Self::of_bits(bits, sort));
        both.nan || both.has_numbers()
    }

    /// The floats whose raw bits lie in `bits`.
    pub fn of_bits(bits: Interval, sort: Sort) -> Self {
        let halves = [(-0.0, -INFINITY, -1), (0.0, INFINITY, i64::MAX)].map(|(zero, infinity, last)| {
            let [zero, infinity] = [zero, infinity].map(|end| float_of(sort, end).bits());
            let numbers = bits.meet(Interval::new(zero, infinity));
            let ends = [numbers.low, numbers.high].map(|end| Const::from_bits(sort, end).to_f64());
            let nan = !bits.meet(Interval::new(infinity + 1, last)).is_empty();
            if numbers.is_empty() { Self::EMPTY } else { Self::spanning(ends) }.or_nan(nan)
        });
        halves[0].hull(halves[1])
    }

    /// `x - x` or `x / x`.
    pub fn against_itself(self, op: Arith) -> Self {
        let nan = self.nan || self.has_infinity() || (op == Arith::Div && self.has_zero());
        Self::spanning([if op == Arith::Div { 1.0 } else { 0.0 }]).or_nan(nan)
    }

    /// Applies an operator from floats of sort `sort` to floats.
    pub fn unary(self, op: Unary, sort: Sort) -> Self {
        if !self.has_numbers() {
            return self;
        }
        let turning = self.has_zero().then_some(float_of(sort, 0.0));
        let corners = self.ends(sort).into_iter().chain(turning);
        Self::spanning(corners.map(|corner| concrete::unary(op, corner).to_f64())).or_nan(self.nan)
    }

    pub fn square(self, sort: Sort) -> Self {
        let size = self.unary(Unary::Abs, sort);
        let ends = size.ends(sort).map(|end| concrete::arith(Arith::Mul, end, end).to_f64());
        if size.has_numbers() { Self::spanning(ends).or_nan(self.nan) } else { self }
    }

    pub fn arith(self, op: Arith, other: Self, sort: Sort) -> Self {
        if !self.has_numbers() || !other.has_numbers() {
            return Self::EMPTY.or_nan(true);
        }
        let nan = self.nan || other.nan;
        if op == Arith::Rem {
            if self.magnitude() < other.unary(Unary::Abs, sort).low {
                return self.or_nan(nan);
            }
            // Between two multiples of the divisor, the remainder rises with the dividend.
            let (low, high) = (self.low % other.low, self.high % other.low);
            if other.low == other.high && !self.has_zero() && self.high - self.low < other.low.abs() && low <= high {
                return Self { low, high, nan };
            }
            let most = float_below(sort, other.magnitude()).max(0.0);
            let nan = nan || self.has_infinity() || other.has_zero();
            return Self { low: self.low.min(0.0).max(-most), high: self.high.max(0.0).min(most), nan };
        }
        let corners =
            self.ends(sort).into_iter().flat_map(|a| other.ends(sort).map(|b| concrete::arith(op, a, b).to_f64()));
        let range = Self::spanning(corners);
        let zero_times_infinity =
            (self.has_zero() && other.has_infinity()) || (other.has_zero() && self.has_infinity());
        match op {
            Arith::Div if other.has_zero() => {
                Self { nan: nan || self.has_zero() || (self.has_infinity() && other.has_infinity()), ..Self::ANY }
            }
            // Next to a corner that is NaN lies zero, which the other corners need not show.
            Arith::Mul | Arith::Div if range.nan => range.hull(Self::spanning([0.0])),
            _ => range.or_nan(nan || (op == Arith::Mul && zero_times_infinity)),
        }
    }

    pub fn math(self, function: MathFn, other: Self) -> Self {
        let between = |low, high| Self { low, high, nan: false };
        let (half_turn, quarter_turn) = (PI * (1.0 + 1e-15), FRAC_PI_2 * (1.0 + 1e-15));
        let all = between(-INFINITY, INFINITY);
        let (defined, results) = match function {
            MathFn::Sin | MathFn::Cos => (between(f64::MIN, f64::MAX), between(-1.0, 1.0)),
            MathFn::Tan => (between(f64::MIN, f64::MAX), all),
            MathFn::Asin => (between(-1.0, 1.0), between(-quarter_turn, quarter_turn)),
            MathFn::Acos => (between(-1.0, 1.0), between(0.0, half_turn)),
            MathFn::Atan => (all, between(-quarter_turn, quarter_turn)),
            MathFn::Tanh => (all, between(-1.0, 1.0)),
            MathFn::Sinh | MathFn::Cbrt => (all, all),
            MathFn::Cosh => (all, between(1.0 - 1e-15, INFINITY)),
            MathFn::Exp => (all, between(0.0, INFINITY)),
            MathFn::Expm1 => (all, between(-1.0, INFINITY)),
            MathFn::Log | MathFn::Log10 => (between(0.0, INFINITY), all),
            MathFn::Log1p => (between(-1.0, INFINITY), all),
            MathFn::Atan2 => return between(-half_turn, half_turn).or_nan(self.nan || other.nan),
            MathFn::Hypot => return between(0.0, INFINITY).or_nan(self.nan || other.nan),
            MathFn::Pow => return self.power(other),
            MathFn::IeeeRemainder => {
                let most = other.magnitude().min(self.magnitude());
                return between(-most, most).or_nan(self.nan || other.nan || self.has_infinity() || other.has_zero());
            }
        };
        let nan = self.nan || self.low < defined.low || self.high > defined.high;
        let inside = self.meet(defined);
        let results = match function {
            _ if !inside.has_numbers() => Self::EMPTY,
            MathFn::Sin | MathFn::Cos => inside.wave(function).meet(results),
            MathFn::Tan if inside.wave(MathFn::Cos).has_zero() => results,
            MathFn::Cosh => inside.unary(Unary::Abs, Sort::Double).at_ends(function).meet(results),
            _ => inside.at_ends(function).meet(results),
        };
        // These are exact at zero and semi-monotonic, and further out their error is too small to change the sign.
        let keeps_sign = match function {
            MathFn::Sin => inside.magnitude() <= PI,
            MathFn::Tan => inside.magnitude() <= FRAC_PI_2,
            _ => matches!(function, MathFn::Asin | MathFn::Atan | MathFn::Expm1 | MathFn::Log1p),
        };
        let signs =
            between(if inside.low < 0.0 { -INFINITY } else { 0.0 }, if inside.high > 0.0 { INFINITY } else { 0.0 });
        if keeps_sign { results.meet(signs) } else { results }.or_nan(nan)
    }

    /// Bounds on a function that is monotonic here.
    fn at_ends(self, function: MathFn) -> Self {
        Self::spanning([self.low, self.high].map(|end| concrete::estimate(function, end, end))).padded()
    }

    /// Bounds on the sine or cosine of finite numbers.
    fn wave(self, function: MathFn) -> Self {
        // Turning points are π apart, so within a shorter stretch the slopes at the ends show whether there is one.
        let slope = |at| match function {
            MathFn::Sin => concrete::estimate(MathFn::Cos, at, at),
            _ => -concrete::estimate(MathFn::Sin, at, at),
        };
        let short = |[low, high]: [f64; 2]| {
            let turn = (slope(low).signum() != slope(high).signum()).then(|| slope(low).signum());
            let ends = Self { low, high, nan: false }.at_ends(function);
            if high - low < 3.1 { ends.hull(Self::spanning(turn)) } else { Self::spanning([-1.0, 1.0]) }
        };
        let middle = self.low.midpoint(self.high);
        match self.high - self.low {
            ..3.1 => short([self.low, self.high]),
            _ => short([self.low, middle]).hull(short([middle, self.high])),
        }
    }

    fn power(self, exponent: Self) -> Self {
        let whole = exponent.low == exponent.high && exponent.low % 1.0 == 0.0;
        let even = whole && exponent.low % 2.0 == 0.0;
        let nan = self.nan || exponent.nan || exponent.has_infinity() || (self.low < 0.0 && !whole);
        let base = if even { self.unary(Unary::Abs, Sort::Double) } else { self };
        if !nan
            && base.has_numbers()
            && exponent.has_numbers()
            && (base.low > 0.0 || (base.low == 0.0 && exponent.low >= 0.0) || (whole && exponent.low > 0.0))
        {
            // Here the power is monotonic in each argument.
            let corners = [base.low, base.high]
                .map(|a| [exponent.low, exponent.high].map(|b| concrete::estimate(MathFn::Pow, a, b)));
            let least = if base.low < 0.0 { -INFINITY } else { 0.0 };
            return Self::spanning(corners.into_iter().flatten()).padded().meet(Self { low: least, ..Self::ANY });
        }
        // -0.0 to a negative odd power is negative infinity.
        let never_negative = even || self.low > 0.0 || (self.low == 0.0 && exponent.low >= 0.0);
        Self { low: if never_negative { 0.0 } else { -INFINITY }, high: INFINITY, nan }
    }

    /// Widens estimates of a monotonic function by far more than their error and the JVM's together.
    fn padded(self) -> Self {
        let slack = |end: f64| end.abs().min(f64::MAX) * 1e-12 + 1e-322;
        Self { low: self.low.min(f64::MAX) - slack(self.low), high: self.high.max(f64::MIN) + slack(self.high), ..self }
    }
}

/// `value`, rounded to a floating sort.
pub fn float_of(sort: Sort, value: f64) -> Const {
    if sort == Sort::Float { Const::Float(value as f32) } else { Const::Double(value) }
}

fn float_below(sort: Sort, value: f64) -> f64 {
    if sort == Sort::Float { (value as f32).next_down().into() } else { value.next_down() }
}
