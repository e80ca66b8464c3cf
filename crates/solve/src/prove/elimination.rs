//! Refutes linear inequalities over bounded integers by Fourier–Motzkin elimination, rounding each consequence.
//!
//! Whatever overflows or costs too much is left out, which can only hide a contradiction.

use beanproof_term::Interval;

use super::Fuel;

/// Elimination stops when it would make more inequalities than this at once.
const MOST_ROWS: usize = 400;

/// `constant + Σ factor × variable`, over the mathematical integers.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sum {
    /// Ordered by variable, with no factor of zero.
    pub parts: Vec<(usize, i128)>,
    pub constant: i128,
}

impl Sum {
    pub fn constant(constant: impl Into<i128>) -> Self {
        Self { parts: Vec::new(), constant: constant.into() }
    }

    pub fn variable(variable: usize) -> Self {
        Self { parts: vec![(variable, 1)], constant: 0 }
    }

    /// `own × self + factor × other`.
    pub fn combine(&self, own: i128, other: &Self, factor: i128) -> Option<Self> {
        let mix = |a: i128, b: i128| {
            a.checked_mul(own)?.checked_add(b.checked_mul(factor)?).filter(|sum| sum.unsigned_abs() < 1 << 126)
        };
        let mut parts = Vec::with_capacity(self.parts.len() + other.parts.len());
        let (mut left, mut right) = (self.parts.iter().peekable(), other.parts.iter().peekable());
        while let Some(variable) = [left.peek(), right.peek()].into_iter().flatten().map(|part| part.0).min() {
            let [a, b] =
                [&mut left, &mut right].map(|side| side.next_if(|part| part.0 == variable).map_or(0, |part| part.1));
            parts.extend(Some((variable, mix(a, b)?)).filter(|part| part.1 != 0));
        }
        Some(Self { parts, constant: mix(self.constant, other.constant)? })
    }

    pub fn times(&self, factor: i128) -> Option<Self> {
        self.combine(factor, &Self::default(), 0)
    }

    pub fn minus(&self, other: &Self) -> Option<Self> {
        self.combine(1, other, -1)
    }

    /// The least and greatest value.
    pub fn extremes(&self, bounds: impl Fn(usize) -> Interval) -> Option<(i128, i128)> {
        self.parts.iter().try_fold((self.constant, self.constant), |(low, high), &(variable, factor)| {
            let bounds = bounds(variable);
            let (a, b) = (factor.checked_mul(bounds.low.into())?, factor.checked_mul(bounds.high.into())?);
            Some((low.checked_add(a.min(b))?, high.checked_add(a.max(b))?))
        })
    }

    fn factor(&self, variable: usize) -> i128 {
        self.parts.iter().find(|part| part.0 == variable).map_or(0, |part| part.1)
    }
}

pub struct System {
    /// By variable. None is empty.
    pub bounds: Vec<Interval>,
    /// Each has several parts, and is at least zero.
    rows: Vec<Sum>,
    is_refuted: bool,
}

impl System {
    pub fn new(bounds: Vec<Interval>) -> Self {
        Self { bounds, rows: Vec::new(), is_refuted: false }
    }

    /// States that `row` is at least zero.
    pub fn add(&mut self, mut row: Sum) {
        let divisor = row.parts.iter().fold(0, |divisor, part| gcd(divisor, part.1.abs()));
        if divisor > 1 {
            row.parts.iter_mut().for_each(|part| part.1 /= divisor);
            row.constant = row.constant.div_euclid(divisor);
        }
        match (row.extremes(|variable| self.bounds[variable]), &row.parts[..]) {
            (None | Some((0.., _)), _) => {}
            (Some((_, ..0)), _) => self.is_refuted = true,
            // The new end lies between the old ones.
            (_, &[(variable, 1)]) => self.bounds[variable].low = -row.constant as i64,
            (_, &[(variable, _)]) => self.bounds[variable].high = row.constant as i64,
            _ => self.rows.push(row),
        }
    }

    /// Nothing, if there is no solution. Otherwise a value for each variable, as `near` as may be, that often is one.
    pub fn solve(mut self, near: impl Fn(usize) -> i64, fuel: &Fuel) -> Option<Vec<i64>> {
        let mut eliminated = Vec::new();
        while let Some(variable) = self.cheapest().filter(|_| !self.is_refuted && !fuel.is_spent()) {
            self.rows.sort_unstable();
            self.rows.dedup_by(|weaker, stronger| weaker.parts == stronger.parts);
            let rows: Vec<_> = self.rows.extract_if(.., |row| row.factor(variable) != 0).collect();
            let Interval { low, high } = self.bounds[variable];
            let ends = [(1, -i128::from(low)), (-1, high.into())]
                .map(|(factor, constant)| Sum { parts: vec![(variable, factor)], constant });
            let (below, above): (Vec<_>, Vec<_>) = rows.iter().chain(&ends).partition(|row| row.factor(variable) > 0);
            fuel.spend(2 * below.len() * above.len() + self.rows.len());
            for (lower, upper) in below.iter().flat_map(|lower| above.iter().map(move |upper| (lower, upper))) {
                let (a, b) = (lower.factor(variable), -upper.factor(variable));
                let common = gcd(a, b);
                lower.combine(b / common, upper, a / common).into_iter().for_each(|row| self.add(row));
            }
            eliminated.push((variable, rows));
        }
        (!self.is_refuted).then(|| self.values(near, eliminated))
    }

    /// The variable to eliminate next. One whose factors are 1 goes first, since that loses nothing about integers.
    fn cheapest(&self) -> Option<usize> {
        let mut uses = vec![(0, 0, false); self.bounds.len()];
        for &(variable, factor) in self.rows.iter().flat_map(|row| &row.parts) {
            let (below, above, is_scaled) = &mut uses[variable];
            *(if factor > 0 { below } else { above }) += 1;
            *is_scaled |= factor.abs() > 1;
        }
        let used = uses.into_iter().enumerate().filter(|(_, uses)| uses.0 + uses.1 > 0);
        let costs = used.map(|(variable, (below, above, is_scaled))| (is_scaled, below * above, variable));
        costs.filter(|cost| cost.1 + self.rows.len() <= MOST_ROWS).min().map(|cost| cost.2)
    }

    fn values(&self, near: impl Fn(usize) -> i64, eliminated: Vec<(usize, Vec<Sum>)>) -> Vec<i64> {
        let within = |variable: usize, value: i128| {
            value.clamp(self.bounds[variable].low.into(), self.bounds[variable].high.into()) as i64
        };
        let mut values: Vec<_> = (0..self.bounds.len()).map(|at| within(at, near(at).into())).collect();
        for (variable, rows) in eliminated.into_iter().rev() {
            for row in rows {
                if let Some((shortfall @ ..0, _)) = row.extremes(|variable| Interval::point(values[variable])) {
                    let factor = row.factor(variable);
                    let step = shortfall.div_euclid(factor.abs()).saturating_mul(-factor.signum());
                    values[variable] = within(variable, step.saturating_add(values[variable].into()));
                }
            }
        }
        values
    }
}

fn gcd(mut a: i128, mut b: i128) -> i128 {
    while b > 1 {
        (a, b) = (b, a % b);
    }
    if b == 1 { 1 } else { a }
}
