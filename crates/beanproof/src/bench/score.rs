//! SV-COMP's scoring.

use super::results::Record;
use super::suite::Run;
use beanproof_report::VerdictName::{self, Safe, Unknown, Violation};

/// A run with its result.
#[derive(Clone, Copy)]
pub struct Scored<'a> {
    pub run: &'a Run,
    pub record: &'a Record,
}

impl Scored<'_> {
    pub fn points(&self) -> i64 {
        points(self.run.expected, self.record.verdict)
    }

    pub fn possible(&self) -> i64 {
        points(self.run.expected, self.run.expected)
    }

    pub fn is_correct(&self) -> bool {
        self.points() > 0
    }

    pub fn is_wrong(&self) -> bool {
        self.points() < 0
    }
}

pub fn points(expected: VerdictName, verdict: VerdictName) -> i64 {
    match verdict {
        Unknown => 0,
        Safe if expected == Safe => 2,
        Safe => -32,
        Violation if expected == Violation => 1,
        Violation => -16,
    }
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub runs: usize,
    pub correct: usize,
    pub wrong: usize,
    /// Not counting crashes.
    pub unknown: usize,
    pub crashes: usize,
    pub points: i64,
    pub possible: i64,
}

impl Tally {
    pub fn of<'a>(results: impl IntoIterator<Item = &'a Scored<'a>>) -> Self {
        let mut tally = Self::default();
        results.into_iter().for_each(|result| tally.add(result));
        tally
    }

    pub fn add(&mut self, result: &Scored) {
        let crashed = result.record.crash.is_some();
        self.runs += 1;
        self.correct += usize::from(result.is_correct());
        self.wrong += usize::from(result.is_wrong());
        self.unknown += usize::from(result.record.verdict == Unknown && !crashed);
        self.crashes += usize::from(crashed);
        self.points += result.points();
        self.possible += result.possible();
    }
}

pub fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    Some(values.get(values.len() / 2)?.midpoint(values[(values.len() - 1) / 2]))
}
