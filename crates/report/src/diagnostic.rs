//! The pieces of terminal output, in a compiler's manner. The program's text cannot steer the terminal through them.

use crate::sources::SourceIndex;
use crate::text::{frame_lines, headline, printable};
use crate::{VerdictName, ViolationEntry};
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use beanproof_contract::Location;

pub fn verdict_style(verdict: VerdictName) -> Style {
    let color = match verdict {
        VerdictName::Safe => AnsiColor::Green,
        VerdictName::Violation => AnsiColor::Red,
        VerdictName::Unknown => AnsiColor::Yellow,
    };
    color.on_default().bold()
}

/// The groups and an empty line, or nothing if there are none.
pub fn paragraph(groups: &[Group]) -> String {
    if groups.is_empty() { String::new() } else { Renderer::styled().render(groups) + "\n\n" }
}

pub fn failure(violation: &ViolationEntry, sources: &SourceIndex) -> Group<'static> {
    let title = Level::ERROR.primary_title(printable(&headline(violation))).id(violation.property.name());
    located(Group::with_title(title), violation.location.as_ref(), sources)
}

pub fn frames(violation: &ViolationEntry) -> Option<Group<'static>> {
    listing("the program's frames", frame_lines(&violation.frames))
}

/// Adds the source line, or only its address if the source is not at hand.
pub fn located(group: Group<'static>, location: Option<&Location>, sources: &SourceIndex) -> Group<'static> {
    let Some(location) = location else { return group };
    let Some((path, line)) = sources.line(location) else {
        return group.element(Origin::path(printable(&location.to_string())));
    };
    let line = printable(line);
    let indent = line.len() - line.trim_start().len();
    let code = indent..indent + line.trim().len();
    let snippet = Snippet::source(line).path(printable(&path.to_string_lossy())).line_start(location.line as usize);
    group.element(snippet.annotation(AnnotationKind::Primary.span(code)))
}

pub fn listing(title: &str, lines: Vec<String>) -> Option<Group<'static>> {
    let group = |text: String| Group::with_title(Level::NOTE.primary_title(printable(&text)));
    (!lines.is_empty()).then(|| group(format!("{title}:\n{}", lines.join("\n"))))
}
