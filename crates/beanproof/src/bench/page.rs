//! Fills the page of `bench --report`.

use super::baseline::Comparison;
use super::score::{Scored, points};
use super::summary;
use beanproof_contract::Property;
use beanproof_report::{BenchPage, Curve, Plot, VerdictName};
use std::collections::HashMap;

/// GDart's `valid-assert` runs, from the published results of SV-COMP 2026 (SoSy-Lab, LMU Munich). Only this page reads it.
const GDART: &str = include_str!("gdart-2026.tsv");

pub fn page(results: &[Scored], comparison: Option<&Comparison>) -> BenchPage {
    let (score, counts) = summary::headline(results);
    let before: Vec<_> = comparison.iter().flat_map(|comparison| &comparison.0).map(|(before, _)| *before).collect();
    let all = Plot {
        caption: format!("All {} runs. A wrong verdict counts from the start.", results.len()),
        curves: [curve("beanproof", results), curve("baseline", &before), None],
    };
    BenchPage {
        score,
        counts,
        families: summary::by_family(results),
        plots: [all].into_iter().chain(beside_gdart(results, &before)).collect(),
        losses: summary::lost_points(results),
        wrong_verdicts: summary::wrong_verdicts(results),
        crashes: summary::crashes(results),
        flips: comparison.map(|comparison| (comparison.totals(), comparison.flip_table())),
    }
}

fn curve<'a>(name: &str, results: impl IntoIterator<Item = &'a Scored<'a>>) -> Option<Curve> {
    let runs: Vec<_> = results.into_iter().map(|result| (result.record.wall_seconds, result.points())).collect();
    (!runs.is_empty()).then(|| Curve { name: format!("{name}, {} runs", runs.len()), runs })
}

/// `None` if GDart had none of these runs.
fn beside_gdart(results: &[Scored], before: &[Scored]) -> Option<Plot> {
    let answers: HashMap<_, _> = GDART.lines().filter_map(gdart_answer).collect();
    let answer =
        |result: &Scored| answers.get(&*result.run.task).filter(|_| result.run.property == Property::ValidAssert);
    let is_shared = |result: &&Scored| answer(result).is_some();
    let ours = curve("beanproof", results.iter().filter(is_shared))?;
    let runs = results
        .iter()
        .filter_map(|result| answer(result).map(|&(verdict, seconds)| (seconds, points(result.run.expected, verdict))));
    let gdart = Curve { name: "GDart, on other hardware".into(), runs: runs.collect() };
    let caption = format!(
        "The {} valid-assert runs that GDart also had, all scored by the same labels. GDart's answers and times are from \
         the results of SV-COMP 2026, at 900 s a run. Its times come from other hardware, and compare only roughly.",
        ours.runs.len()
    );
    Some(Plot { caption, curves: [Some(ours), curve("baseline", before.iter().filter(is_shared)), Some(gdart)] })
}

fn gdart_answer(line: &str) -> Option<(&str, (VerdictName, f64))> {
    let [task, _, answer, _, _, wall_seconds] = line.split('\t').collect::<Vec<_>>()[..] else { return None };
    let verdict = match answer {
        "true" => VerdictName::Safe,
        "false" => VerdictName::Violation,
        _ => VerdictName::Unknown,
    };
    Some((task, (verdict, wall_seconds.parse().ok()?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_published_run_is_read() {
        assert_eq!(GDART.lines().filter_map(gdart_answer).count(), GDART.lines().count() - 1);
    }
}
