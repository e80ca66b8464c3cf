//! What `bench` prints about its results.

use super::score::{Scored, Tally, median};
use beanproof_contract::Property;
use beanproof_report::Table;
use std::collections::BTreeMap;

/// `results` is sorted by name.
pub fn details(results: &[Scored]) -> String {
    let (wrong, crashes) = (list("Wrong verdicts", &wrong_verdicts(results)), list("Crashes", &crashes(results)));
    format!("{}{}{wrong}{crashes}", by_family(results), lost_points(results))
}

/// The score, and how the runs ended.
pub fn headline(results: &[Scored]) -> (String, String) {
    let Tally { runs, correct, wrong, unknown, crashes, points, possible } = Tally::of(results);
    (
        format!("Score: {points} of {possible}"),
        format!("{runs} runs: {correct} correct, {wrong} wrong, {unknown} unknown, {crashes} crashed"),
    )
}

/// Ends in an empty line.
pub fn list(title: &str, items: &[String]) -> String {
    let lines: String = items.iter().map(|item| format!("  {item}\n")).collect();
    if lines.is_empty() { lines } else { format!("{title}:\n{lines}\n") }
}

pub fn wrong_verdicts(results: &[Scored]) -> Vec<String> {
    results.iter().filter(|result| result.is_wrong()).map(wrong_verdict).collect()
}

pub fn crashes(results: &[Scored]) -> Vec<String> {
    let crash = |Scored { run, record }: &Scored| {
        Some(format!("{run}: {}", record.crash.as_ref()?.lines().next().unwrap_or_default()))
    };
    results.iter().filter_map(crash).collect()
}

pub fn wrong_verdict(Scored { run, record }: &Scored) -> String {
    format!("{run}: {}, but the label is {}", record.verdict.name(), run.expected.name())
}

pub fn by_family(results: &[Scored]) -> Table {
    let families = results.chunk_by(|a, b| a.run.family() == b.run.family());
    let mut rows: Vec<_> = families.map(|family| row(family[0].run.family(), family)).collect();
    for property in Property::ALL {
        let part: Vec<Scored> = results.iter().filter(|result| result.run.property == property).copied().collect();
        if !part.is_empty() {
            rows.push(row(&format!("all, {}", property.name()), &part));
        }
    }
    Table::new(["family", "runs", "correct", "wrong", "unknown", "crashed", "points", "of", "median s"], rows)
}

fn row(name: &str, results: &[Scored]) -> [String; 9] {
    let tally = Tally::of(results);
    let times = results.iter().filter(|result| result.is_correct()).map(|result| result.record.wall_seconds);
    [
        name.into(),
        tally.runs.to_string(),
        tally.correct.to_string(),
        tally.wrong.to_string(),
        tally.unknown.to_string(),
        tally.crashes.to_string(),
        tally.points.to_string(),
        tally.possible.to_string(),
        median(times).map_or("-".into(), |seconds| format!("{seconds:.2}")),
    ]
}

pub fn lost_points(results: &[Scored]) -> Table {
    let mut by_cause = BTreeMap::<String, Tally>::new();
    for result in results.iter().filter(|result| !result.is_correct()) {
        let cause = match &result.record.reason {
            _ if result.is_wrong() => "wrong verdict".into(),
            Some(reason) if result.record.crash.is_none() => reason.code.name(),
            _ => "crash".into(),
        };
        by_cause.entry(cause).or_default().add(result);
    }
    let mut causes: Vec<_> =
        by_cause.into_iter().map(|(cause, tally)| (cause, tally.runs, tally.possible - tally.points)).collect();
    causes.sort_by_key(|&(_, _, lost)| -lost);
    let rows = causes.into_iter().map(|(cause, runs, lost)| [cause, runs.to_string(), lost.to_string()]);
    Table::new(["reason", "runs", "points lost"], rows)
}
