//! The result of `check` for a person to read.

use crate::diagnostic::{failure, frames, listing, paragraph, verdict_style};
use crate::overview::{UnknownGroup, VERDICTS, assumptions, with_verdict};
use crate::sources::SourceIndex;
use crate::text::{
    SHOWN_CHARACTERS, abridge, abridge_lines, counted, omission, outside_input_lines, percentage, printable,
    readable_call, reason_line,
};
use crate::{CheckDocument, Count, FindingEntry, Sources, VerdictName};
use annotate_snippets::{Group, Level};
use anstyle::Style;

const SHOWN_METHODS: usize = 3;
/// A call holds several values, and the statements that build them.
const SHOWN_CALL_CHARACTERS: usize = 2 * SHOWN_CHARACTERS;

/// The text, with ANSI styles. Its last line has the counts by verdict.
pub fn render_check(document: &CheckDocument, sources: &Sources) -> String {
    let sources = sources.index();
    let shown = document.findings.iter().filter(|finding| !finding.is_known());
    let mut paragraphs: Vec<_> = shown.map(|finding| finding_groups(finding, &sources)).collect();
    paragraphs.push(Vec::from_iter(missing_classes(&document.missing_classes)));
    paragraphs.extend(document.unknown_groups().iter().map(|group| vec![unknown_methods(group)]));
    paragraphs.push(Vec::from_iter(listing("the SAFE results assume", assumption_lines(document))));
    let written = format!("wrote {}", counted(document.test_files.len(), "test file"));
    paragraphs.push(Vec::from_iter(listing(&written, abridge_lines(document.test_files.clone()))));
    paragraphs.iter().map(|groups| paragraph(groups)).chain([totals(document)]).collect()
}

fn finding_groups(finding: &FindingEntry, sources: &SourceIndex) -> Vec<Group<'static>> {
    let violation = &finding.violation;
    let call = match readable_call(violation) {
        Some(call) => listing("this call fails", vec![abridge(call, SHOWN_CALL_CHARACTERS)]),
        None => listing("reached from", Vec::from_iter(finding.methods.first().cloned())),
    };
    let others = finding.other_methods();
    let notes = [
        call,
        listing("its other inputs, in call order", outside_input_lines(violation)),
        frames(violation),
        listing("also reached from", first_few(others.iter().cloned())),
    ];
    [failure(violation, sources)].into_iter().chain(notes.into_iter().flatten()).collect()
}

fn missing_classes(classes: &[String]) -> Option<Group<'static>> {
    let title = || format!("the class path lacks:\n{}", abridge_lines(classes.to_vec()).join("\n"));
    let group = || Group::with_title(Level::WARNING.primary_title(printable(&title())));
    (!classes.is_empty()).then(|| group().element(Level::HELP.message("add their libraries with --class-path")))
}

fn unknown_methods(group: &UnknownGroup) -> Group<'static> {
    let title = format!("{} neither proved nor refuted", counted(group.methods.len(), "method"));
    let lines = first_few(group.methods.iter().map(|(method, why)| format!("{}: {}", method.method, reason_line(why))));
    Group::with_title(Level::WARNING.primary_title(title).id(group.code.clone()))
        .elements(lines.iter().map(|line| Level::NOTE.no_name().message(printable(line))))
        .element(Level::HELP.message(printable(group.advice)))
}

fn first_few(lines: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    // The note would take as much room as one more line.
    let shown = if lines.len() > SHOWN_METHODS + 1 { SHOWN_METHODS } else { lines.len() };
    let rest = (lines.len() > shown).then(|| omission(lines.len() - shown));
    lines.take(shown).chain(rest).collect()
}

fn assumption_lines(document: &CheckDocument) -> Vec<String> {
    let safe = || with_verdict(&document.methods, VerdictName::Safe);
    let all = safe().count();
    let line = |(text, methods): (&str, usize)| {
        if methods >= all { text.to_owned() } else { format!("{text} ({})", counted(methods, "method")) }
    };
    abridge_lines(assumptions(safe()).into_iter().map(line).collect())
}

fn totals(document: &CheckDocument) -> String {
    let bold = Style::new().bold();
    let findings = match document.new_and_known() {
        Some((new, known)) => format!("{new} new, {known} known to the baseline"),
        None => document.findings.len().to_string(),
    };
    let (branches, lines) = (share(document.coverage.branches), share(document.coverage.lines));
    let verdicts = VERDICTS.map(|verdict| {
        let count = with_verdict(&document.methods, verdict).count();
        let style = if count == 0 { Style::new() } else { verdict_style(verdict) };
        format!("{style}{count} {}{style:#}", verdict.name().to_uppercase())
    });
    let methods = counted(document.methods.len(), "method");
    format!(
        "{bold}coverage{bold:#}: branches {branches}, lines {lines}\n\
         {bold}findings{bold:#}: {findings}\n\
         {bold}verdicts{bold:#}: {} ({methods}, {:.2} s)\n",
        verdicts.join(", "),
        document.seconds
    )
}

fn share(count: Count) -> String {
    let percentage = percentage(count).map(|percentage| format!(" ({percentage})")).unwrap_or_default();
    format!("{}/{}{percentage}", count.covered, count.total)
}
