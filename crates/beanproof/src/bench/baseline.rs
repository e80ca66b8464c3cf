//! Compares results with earlier ones, on the runs that both hold and by the present labels.

use super::results::Results;
use super::score::{Scored, median};
use super::summary::{list, wrong_verdict};
use beanproof_report::Table;
use std::fmt;

/// Each run as it was before, and as it is now.
pub struct Comparison<'a>(pub Vec<(Scored<'a>, Scored<'a>)>);

impl<'a> Comparison<'a> {
    pub fn new(results: &[Scored<'a>], baseline: &'a Results) -> Self {
        Self(results.iter().filter_map(|&now| Some((Scored { record: baseline.get(now.run)?, ..now }, now))).collect())
    }

    /// Each with its change in points.
    fn flips(&self) -> impl Iterator<Item = (&Scored<'a>, &Scored<'a>, i64)> {
        let flips = self.0.iter().filter(|(before, now)| before.record.verdict != now.record.verdict);
        flips.map(|(before, now)| (before, now, now.points() - before.points()))
    }

    pub fn flip_table(&self) -> Table {
        let rows = self.flips().map(|(before, now, change)| {
            let [was, is] = [before, now].map(|result| result.record.verdict.name().into());
            let reason = now.record.reason.as_ref().map(|reason| reason.code.name()).unwrap_or_default();
            [now.run.to_string(), was, is, format!("{change:+}"), reason]
        });
        Table::new(["run", "baseline", "now", "points", "reason"], rows)
    }

    fn newly_wrong(&self) -> Vec<String> {
        self.flips().filter(|(_, now, _)| now.is_wrong()).map(|(_, now, _)| wrong_verdict(now)).collect()
    }

    pub fn totals(&self) -> String {
        let gained: i64 = self.flips().map(|(.., change)| change.max(0)).sum();
        let lost: i64 = self.flips().map(|(.., change)| -change.min(0)).sum();
        let (runs, flips, wrong) = (self.0.len(), self.flips().count(), self.newly_wrong().len());
        format!(
            "Baseline: {runs} runs in common, {flips} flipped, {gained} points gained, {lost} lost, {wrong} newly wrong"
        )
    }
}

impl fmt::Display for Comparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flipped = self.flips().map(|(before, now, change)| {
            let why = now.record.reason.as_ref().map(|reason| format!(", {}", reason.code.name())).unwrap_or_default();
            format!("{}: {} -> {} ({change:+}{why})", now.run, before.record.verdict.name(), now.record.verdict.name())
        });
        let (flipped, wrong) =
            (list("Flipped", &flipped.collect::<Vec<_>>()), list("New wrong verdicts", &self.newly_wrong()));
        writeln!(f, "{flipped}{wrong}{}", self.totals())?;
        let solved_twice = self.0.iter().filter(|(before, now)| before.is_correct() && now.is_correct());
        let ratio = median(solved_twice.map(|(before, now)| now.record.wall_seconds / before.record.wall_seconds));
        ratio.map_or(Ok(()), |ratio| writeln!(f, "Median time ratio, on the runs that both got right: {ratio:.2}"))
    }
}
