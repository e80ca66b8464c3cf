//! Sets of values, and conditions read as "this term lies in that set".
//!
//! Every value has an integer *key* that follows its order, so one kind of set serves all sorts. Among floats, -0.0
//! is just below 0.0 and NaN just above infinity. No comparison tells the zeros apart, so no set here does either.

use beanproof_lang::Arith;
use beanproof_term::{Comparison, Const, Interval, Node, Sort, Term};
use rpds::RedBlackTreeMap;

fn infinity_key(sort: Sort) -> i64 {
    if sort == Sort::Float { Const::Float(f32::INFINITY) } else { Const::Double(f64::INFINITY) }.bits()
}

pub fn nan_key(sort: Sort) -> i64 {
    infinity_key(sort) + 1
}

/// The keys of all floats but NaN.
pub fn number_keys(sort: Sort) -> Interval {
    Interval::new(!infinity_key(sort), infinity_key(sort))
}

/// Reverses the order of negative floats, which is its own inverse.
fn flip(sort: Sort, bits: i64) -> i64 {
    if bits < 0 { bits ^ (i64::MAX >> (64 - sort.bits())) } else { bits }
}

pub fn key(value: Const) -> i64 {
    match value.sort() {
        sort if !sort.is_floating() => value.bits(),
        sort if value.to_f64().is_nan() => nan_key(sort),
        sort => flip(sort, value.bits()),
    }
}

pub fn value_at(sort: Sort, key: i64) -> Const {
    match sort {
        Sort::Float if key >= nan_key(sort) => Const::Float(f32::NAN),
        Sort::Double if key >= nan_key(sort) => Const::Double(f64::NAN),
        Sort::Float | Sort::Double => Const::from_bits(sort, flip(sort, key.max(number_keys(sort).low))),
        _ => Const::from_bits(sort, key),
    }
}

/// A condition as "the key of `subject` lies inside `span`", or outside it.
#[derive(Clone, Copy, Debug)]
pub struct Restriction {
    pub subject: Term,
    pub span: Interval,
    pub inside: bool,
}

impl Restriction {
    /// A comparison with a constant restricts its other side. Any other condition restricts itself.
    pub fn of(condition: Term) -> Self {
        let (atom, inside) = condition.literal();
        let Node::Compare(comparison, a, b) = atom.node() else {
            return Self { subject: atom, span: Interval::point(1), inside };
        };
        let sort = a.sort();
        let all = if sort.is_floating() { number_keys(sort) } else { Interval::of_sort(sort) };
        let equal_to = |value: Const| match key(value) {
            -1 | 0 if sort.is_floating() => Interval::new(-1, 0),
            key => Interval::point(key),
        };
        let (subject, span) = match (a.as_const().map(equal_to), b.as_const().map(equal_to), comparison) {
            (_, Some(equal), Comparison::Equal) => (a, equal),
            (_, Some(equal), Comparison::Less) => (a, Interval::new(all.low, equal.low - 1)),
            (_, Some(equal), Comparison::LessEq) => (a, Interval::new(all.low, equal.high)),
            (Some(equal), _, Comparison::Less) => (b, Interval::new(equal.high + 1, all.high)),
            (Some(equal), _, Comparison::LessEq) => (b, Interval::new(equal.low, all.high)),
            _ if a == b && comparison != Comparison::Less => (a, all),
            _ => (atom, Interval::point(1)),
        };
        let restriction = Self { subject, span, inside };
        if subject.sort().is_integer() { restriction.without_offset() } else { restriction }
    }

    /// The same restriction on `x` instead of `x + c` or `c - x`. Wrap-around may turn the span inside out.
    pub fn without_offset(self) -> Self {
        let sort = self.subject.sort();
        let (Some(mut subject), offset) = self.subject.split_offset() else { return self };
        let (mut low, mut high) = (self.span.low.wrapping_sub(offset), self.span.high.wrapping_sub(offset));
        if let Node::Arith(Arith::Mul, base, factor) = subject.node()
            && factor.as_integer() == Some(-1)
        {
            (subject, low, high) = (base, high.wrapping_neg(), low.wrapping_neg());
        }
        let [low, high] = [low, high].map(|end| Const::from_bits(sort, end).bits());
        match self.span {
            span if span.is_empty() => self,
            _ if low <= high => Self { subject, span: Interval::new(low, high), ..self },
            _ => Self { subject, span: Interval::new(high + 1, low - 1), inside: !self.inside },
        }
    }
}

/// A set of keys. Cloning it is cheap, and a restriction takes logarithmic time.
#[derive(Clone, Debug)]
pub struct Domain {
    /// Both ends belong to the set, unless it is empty.
    pub bounds: Interval,
    /// The first and last key of each gap. Gaps do not touch.
    gaps: RedBlackTreeMap<i64, i64>,
}

impl Domain {
    /// All that `subject` can be by its shape.
    pub fn whole(subject: Term) -> Self {
        let sort = subject.sort();
        let bounds =
            if sort.is_floating() { Interval::new(number_keys(sort).low, nan_key(sort)) } else { subject.bounds() };
        Self { bounds, gaps: RedBlackTreeMap::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.bounds.is_empty()
    }

    fn gap_at(&self, key: i64) -> Option<Interval> {
        let (&low, &high) = self.gaps.range(..=key).next_back()?;
        (key <= high).then_some(Interval::new(low, high))
    }

    pub fn contains(&self, key: i64) -> bool {
        self.bounds.contains(key) && self.gap_at(key).is_none()
    }

    /// The bounds of the members that lie in `span`.
    pub fn clip(&self, span: Interval) -> Interval {
        let span = span.meet(self.bounds);
        if span.is_empty() || self.gaps.is_empty() {
            return span;
        }
        let low = self.gap_at(span.low).map_or(span.low, |gap| gap.high + 1);
        Interval::new(low, self.gap_at(span.high).map_or(span.high, |gap| gap.low - 1))
    }

    /// Whether all members meet the restriction or none does, unless they differ.
    pub fn decides(&self, restriction: Restriction) -> Option<bool> {
        if self.bounds.within(restriction.span) {
            Some(restriction.inside)
        } else {
            self.clip(restriction.span).is_empty().then_some(!restriction.inside)
        }
    }

    /// The member closest to `key`, of a set that is not empty.
    pub fn nearest(&self, key: i64) -> i64 {
        let key = key.clamp(self.bounds.low, self.bounds.high);
        match self.gap_at(key) {
            Some(gap) if key.abs_diff(gap.low) < key.abs_diff(gap.high) => gap.low - 1,
            Some(gap) => gap.high + 1,
            None => key,
        }
    }

    pub fn restrict(&mut self, restriction: Restriction) {
        if self.is_empty() {
            return;
        }
        let Interval { low, high } = self.bounds;
        let span = restriction.span.meet(self.bounds);
        match (restriction.inside, span.low == low, span.high == high) {
            (true, ..) => self.bounds = self.clip(span),
            _ if span.is_empty() => {}
            (_, true, true) => self.bounds = Interval::new(1, 0),
            (_, true, false) => self.bounds = self.clip(Interval::new(span.high + 1, high)),
            (_, false, true) => self.bounds = self.clip(Interval::new(low, span.low - 1)),
            (_, false, false) => {
                let mut gap = span;
                while let Some((&first, &last)) = self.gaps.range(..=gap.high + 1).next_back()
                    && last + 1 >= gap.low
                {
                    gap = gap.hull(Interval::new(first, last));
                    self.gaps.remove_mut(&first);
                }
                self.gaps.insert_mut(gap.low, gap.high);
            }
        }
    }

    /// The stretches of members, in order.
    pub fn runs(&self) -> Vec<Interval> {
        let (mut runs, mut start) = (Vec::new(), self.bounds.low);
        for (&low, &high) in self.gaps.range(self.bounds.low..=self.bounds.high) {
            runs.push(Interval::new(start, low - 1));
            start = high + 1;
        }
        runs.push(Interval::new(start, self.bounds.high));
        runs
    }

    /// Conditions that together say that `subject` lies in this set, which is not empty.
    pub fn conditions(&self, subject: Term) -> Vec<Term> {
        if subject.sort() == Sort::Bool {
            return self.bounds.single().map(|truth| subject.equals(Term::bool(truth != 0))).into_iter().collect();
        }
        let gaps = self.gaps.range(self.bounds.low..=self.bounds.high);
        let mut conditions: Vec<_> =
            gaps.map(|(&low, &high)| Term::all(ends(subject, Interval::new(low, high))).negated()).collect();
        conditions.extend(ends(subject, self.bounds));
        conditions.retain(|condition| condition.as_bool() != Some(true));
        conditions
    }
}

/// Two conditions that together say that the key of `subject` lies in `span`.
fn ends(subject: Term, span: Interval) -> [Term; 2] {
    let sort = subject.sort();
    let [low, high] = [span.low, span.high].map(|key| Term::constant(value_at(sort, key)));
    let always = Term::bool(true);
    match (sort.is_floating() && span.high == nan_key(sort), span.single()) {
        (true, Some(_)) => [subject.equals(subject).negated(), always],
        (true, None) if span.low == number_keys(sort).low => [always; 2],
        (true, None) => [subject.less(low).negated(), always],
        (false, Some(_)) => [subject.equals(low), always],
        (false, None) if sort.is_floating() && span == Interval::new(-1, 0) => [subject.equals(high), always],
        (false, None) => [low.less_eq(subject), subject.less_eq(high)],
    }
}
