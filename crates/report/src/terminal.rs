//! A result for a person to read. Long lists and values are abridged here, and never in the JSON.

use crate::Sources;
use crate::advice::advice;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstyle::AnsiColor;
use beanproof_contract::{Input, Location, Proof, Reason, Report, Safety, StackFrame, Verdict, Violation};

const SHOWN_LINES: usize = 20;
const SHOWN_REASONS: usize = 5;
const SHOWN_CHARACTERS: usize = 200;
/// A longer value does not widen the column for all the others.
const VALUE_COLUMN: usize = 40;

/// The text, with ANSI styles. Its last line starts with the verdict.
pub fn render(report: &Report, sources: &Sources) -> String {
    let (groups, color, word, claim) = match &report.verdict {
        Verdict::Safe(Safety { proof, unreached_assertions }) => {
            let (how, locations) = match proof {
                Proof::AllPaths => ("by following every path", &[][..]),
                Proof::Invariants { locations } if locations.is_empty() => ("by merging its paths", &[][..]),
                Proof::Invariants { locations } => ("by invariants at ", &locations[..]),
            };
            let places: Vec<String> = locations.iter().map(ToString::to_string).collect();
            let claim = format!("no input leads to a violation, shown {how}{}", ends(places).join(", "));
            let unreached = ends(unreached_assertions.iter().map(ToString::to_string).collect());
            let notes = [
                listing("no execution reaches the assertions at", unreached),
                listing("this result assumes", report.assumptions.clone()),
            ];
            (notes.into_iter().flatten().collect(), AnsiColor::Green, "SAFE", claim)
        }
        Verdict::Violation(violation) => {
            let claim = format!("{} fails, confirmed on a real JVM", violation.property.name());
            (violation_groups(violation, sources), AnsiColor::Red, "VIOLATION", claim)
        }
        Verdict::Unknown(reasons) => {
            (reason_groups(reasons, sources), AnsiColor::Yellow, "UNKNOWN", "neither proved nor refuted".into())
        }
    };
    let details = if groups.is_empty() { String::new() } else { Renderer::styled().render(&groups) + "\n\n" };
    let style = color.on_default().bold();
    let paths = report.stats.paths;
    let plural = if paths == 1 { "" } else { "s" };
    let time = report.stats.seconds.get("total").map(|seconds| format!(", {seconds:.2} s")).unwrap_or_default();
    format!("{details}{style}{word}{style:#}: {claim} ({paths} path{plural}{time})\n")
}

/// The start of a long text, and its length.
pub fn abridge(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((cut, _)) => format!("{}... ({} characters)", &text[..cut], text.chars().count()),
        None => text.to_owned(),
    }
}

fn violation_groups(violation: &Violation, sources: &Sources) -> Vec<Group<'static>> {
    let title = match &violation.message {
        Some(message) => format!("{}: {}", violation.exception, abridge(message, SHOWN_CHARACTERS)),
        None => violation.exception.clone(),
    };
    let failure = Group::with_title(Level::ERROR.primary_title(title).id(violation.property.name()));
    let mut groups = vec![located(failure, violation.location.as_ref(), sources)];
    groups.push(
        listing("the inputs, in call order", input_lines(&violation.inputs))
            .unwrap_or_else(|| Group::with_title(Level::NOTE.secondary_title("the failure needs no input"))),
    );
    groups.extend(listing("the program's frames", ends(violation.frames.iter().map(frame_line).collect())));
    groups
}

fn reason_groups(reasons: &[Reason], sources: &Sources) -> Vec<Group<'static>> {
    let mut groups = Vec::new();
    for (index, reason) in reasons.iter().enumerate().take(SHOWN_REASONS) {
        let title = Level::WARNING.primary_title(reason.message.trim_end().to_owned()).id(reason.code.name());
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

/// Adds the source line, or only its address if the source is not at hand.
fn located(group: Group<'static>, location: Option<&Location>, sources: &Sources) -> Group<'static> {
    let Some(location) = location else { return group };
    let Some((path, line)) = sources.line(location) else {
        return group.element(Origin::path(location.to_string()));
    };
    let indent = line.len() - line.trim_start().len();
    let code = indent..indent + line.trim().len();
    let snippet = Snippet::source(line).path(path.display().to_string()).line_start(location.line as usize);
    group.element(snippet.annotation(AnnotationKind::Primary.span(code)))
}

fn listing(title: &str, lines: Vec<String>) -> Option<Group<'static>> {
    // A primary title's control characters are made harmless, and names in a class file may hold any.
    let group = |text| Group::with_title(Level::NOTE.primary_title(text));
    (!lines.is_empty()).then(|| group(format!("{title}:\n{}", lines.join("\n"))))
}

fn input_lines(inputs: &[Input]) -> Vec<String> {
    let values: Vec<String> = inputs
        .iter()
        .map(|Input { value, .. }| {
            format!("{} {}", value.type_name(), abridge(&value.java_expression(), SHOWN_CHARACTERS))
        })
        .collect();
    let width = values.iter().map(String::len).filter(|&width| width <= VALUE_COLUMN).max().unwrap_or(0);
    let lines = values.into_iter().zip(inputs).map(|(value, input)| {
        let line = input.location.as_ref().map_or(value.clone(), |call| format!("{value:width$}  at {call}"));
        input.source.iter().fold(line, |line, source| format!("{line}  ({})", abridge(source, SHOWN_CHARACTERS)))
    });
    ends(lines.collect())
}

fn frame_line(frame: &StackFrame) -> String {
    format!("{}({})", frame.method, frame.location)
}

/// Keeps the start and the end of a long list.
fn ends(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > SHOWN_LINES + 1 {
        let gap = SHOWN_LINES / 2..lines.len() - SHOWN_LINES / 2;
        let note = format!("... {} more, which --json lists", gap.len());
        lines.splice(gap, [note]);
    }
    lines
}
