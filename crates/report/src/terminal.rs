//! A result for a person to read.

use crate::advice::advice;
use crate::diagnostic::{failure, frames, listing, located, paragraph, verdict_style};
use crate::sources::SourceIndex;
use crate::text::{abridge_lines, counted, input_lines, printable};
use crate::{Sources, VerdictName, ViolationEntry};
use annotate_snippets::{Group, Level};
use beanproof_contract::{Proof, Reason, Report, Safety, Verdict};

const SHOWN_REASONS: usize = 5;

/// The text, with ANSI styles. Its last line starts with the verdict.
pub fn render_verify(report: &Report, sources: &Sources) -> String {
    let sources = &sources.index();
    let (groups, verdict, claim) = match &report.verdict {
        Verdict::Safe(Safety { proof, unreached_assertions }) => {
            let (how, locations) = match proof {
                Proof::AllPaths => ("by following every path", &[][..]),
                Proof::Invariants { locations } if locations.is_empty() => ("by merging its paths", &[][..]),
                Proof::Invariants { locations } => ("by invariants at ", &locations[..]),
            };
            let places: Vec<String> = locations.iter().map(ToString::to_string).collect();
            let claim = format!("no input leads to a violation, shown {how}{}", abridge_lines(places).join(", "));
            let unreached = abridge_lines(unreached_assertions.iter().map(ToString::to_string).collect());
            let notes = [
                listing("no execution reaches the assertions at", unreached),
                listing("this result assumes", report.assumptions.clone()),
            ];
            (notes.into_iter().flatten().collect(), VerdictName::Safe, claim)
        }
        Verdict::Violation(violation) => {
            let claim = format!("{} fails, confirmed on a real JVM", violation.property.name());
            (violation_groups(&violation.into(), sources), VerdictName::Violation, claim)
        }
        Verdict::Unknown(reasons) => {
            (reason_groups(reasons, sources), VerdictName::Unknown, "neither proved nor refuted".into())
        }
    };
    let details = paragraph(&groups);
    let (style, word) = (verdict_style(verdict), verdict.name().to_uppercase());
    let paths = counted(report.stats.paths, "path");
    let time = report.stats.seconds.get("total").map(|seconds| format!(", {seconds:.2} s")).unwrap_or_default();
    format!("{details}{style}{word}{style:#}: {claim} ({paths}{time})\n")
}

fn violation_groups(violation: &ViolationEntry, sources: &SourceIndex) -> Vec<Group<'static>> {
    let inputs = listing("the inputs, in call order", input_lines(&violation.inputs))
        .unwrap_or_else(|| Group::with_title(Level::NOTE.secondary_title("the failure needs no input")));
    [failure(violation, sources), inputs].into_iter().chain(frames(violation)).collect()
}

fn reason_groups(reasons: &[Reason], sources: &SourceIndex) -> Vec<Group<'static>> {
    let mut groups = Vec::new();
    for (index, reason) in reasons.iter().enumerate().take(SHOWN_REASONS) {
        let title = Level::WARNING.primary_title(printable(reason.message.trim_end())).id(reason.code.name());
        let group = located(Group::with_title(title), reason.location.as_ref(), sources);
        let advised = reasons[..index].iter().any(|earlier| earlier.code == reason.code);
        groups.push(if advised { group } else { group.element(Level::HELP.message(advice(reason.code))) });
    }
    if reasons.len() > SHOWN_REASONS {
        let rest = format!("--json lists all {} reasons", reasons.len());
        groups.push(Group::with_title(Level::NOTE.secondary_title(rest)));
    }
    groups
}
