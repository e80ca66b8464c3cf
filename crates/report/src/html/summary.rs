//! The run as a whole: its totals, and what kept it from a verdict.

use super::figures::bar;
use crate::overview::{VERDICTS, with_verdict};
use crate::text::{counted, percentage};
use crate::{CheckDocument, Count};
use maud::{Html, html};

pub fn conclusion(document: &CheckDocument) -> String {
    match document.new_and_known() {
        Some((new, known)) => format!("{}, {known} known", counted(new, "new finding")),
        None if document.findings.is_empty() => "No findings".into(),
        None => counted(document.findings.len(), "finding"),
    }
}

pub fn header(document: &CheckDocument) -> Html {
    html! {
        header {
            h1 { (conclusion(document)) }
            p.quiet {
                "Checked " (counted(document.methods.len(), "method")) " in " (format!("{:.1}", document.seconds))
                " s, with " (document.peak_memory_bytes >> 20) " MiB of memory at the peak."
            }
            .tiles {
                @for verdict in VERDICTS {
                    @let count = with_verdict(&document.methods, verdict).count();
                    .card.tile.(if count == 0 { "none" } else { verdict.name() }) {
                        span { (verdict.name()) }
                        strong { (count) }
                        small { "of " (counted(document.methods.len(), "method")) }
                    }
                }
                (coverage_tile("branches", document.coverage.branches))
                (coverage_tile("lines", document.coverage.lines))
            }
        }
    }
}

fn coverage_tile(name: &str, count: Count) -> Html {
    html! {
        .card.tile.wide {
            span { (name) }
            strong { (percentage(count).as_deref().unwrap_or("–")) }
            small { (count.covered) " of " (count.total) " covered" }
            (bar(count))
        }
    }
}

pub fn unknown(document: &CheckDocument) -> Option<Html> {
    let (groups, missing) = (document.unknown_groups(), &document.missing_classes);
    (!groups.is_empty() || !missing.is_empty()).then(|| {
        html! {
            p.quiet { "Why methods were neither proved nor refuted, and what may help." }
            @if !groups.is_empty() {
                ul.card.rows.causes {
                    @for group in groups {
                        li {
                            code { (group.code) }
                            span { (group.advice) }
                            small { (counted(group.methods.len(), "method")) }
                        }
                    }
                }
            }
            @if !missing.is_empty() {
                details.card {
                    summary { span { "Classes that the class path lacks" } small { (missing.len()) } }
                    ul.rows { @for class in missing { li { code { (class) } } } }
                }
            }
        }
    })
}
