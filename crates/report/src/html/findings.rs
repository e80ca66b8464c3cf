//! A card for each finding.

use super::source::Listings;
use crate::text::{abridge, outside_input_lines, readable_call};
use crate::{CheckDocument, FindingEntry};
use maud::{Html, html};

const SHOWN_MESSAGE_CHARACTERS: usize = 1000;
/// A longer list is folded.
const UNFOLDED_ITEMS: usize = 6;

pub fn anchor(index: usize) -> String {
    format!("finding-{}", index + 1)
}

pub fn section(document: &CheckDocument, listings: &Listings) -> Html {
    let mut findings: Vec<_> = document.findings.iter().enumerate().collect();
    findings.sort_by_key(|(_, finding)| finding.is_known());
    html! {
        p.quiet {
            @if findings.is_empty() { "No call was seen to fail." } @else { "Each was confirmed on a real JVM." }
        }
        @for (index, finding) in findings { (card(index, finding, listings)) }
    }
}

fn card(index: usize, finding: &FindingEntry, listings: &Listings) -> Html {
    let violation = &finding.violation;
    let inputs = outside_input_lines(violation);
    let frames = violation.frames.iter().map(|frame| html! { (frame.method) " " (listings.link(&frame.location)) });
    html! {
        article.card.finding.known[finding.is_known()] id=(anchor(index)) {
            h3 {
                span { @for part in violation.exception.split_inclusive('.') { (part) wbr; } }
                @match finding.is_new {
                    Some(true) => span.badge.violation { "new" },
                    Some(false) => span.badge { "known" },
                    None => {},
                }
            }
            @if let Some(message) = &violation.message { p.message { (abridge(message, SHOWN_MESSAGE_CHARACTERS)) } }
            @if let Some(location) = &violation.location {
                p { code { (listings.link(location)) } }
                (listings.excerpt(location))
            }
            dl {
                @if let Some(call) = readable_call(violation) {
                    dt { "Call" } dd { pre { (call) } }
                }
                @if !inputs.is_empty() { dt { "Other inputs" } dd { pre { (inputs.join("\n")) } } }
                (list("Frames", frames))
                (list("Reached from", finding.methods.iter().map(|method| html! { (method) })))
            }
        }
    }
}

fn list(title: &str, items: impl ExactSizeIterator<Item = Html>) -> Html {
    let items: Vec<_> = items.collect();
    let (first, rest) = items.split_at(items.len().min(UNFOLDED_ITEMS));
    let lines = |items: &[Html]| html! { ul { @for item in items { li { code { (item) } } } } };
    html! {
        @if !first.is_empty() {
            dt { (title) }
            dd { (lines(first)) @if !rest.is_empty() { details { summary { (rest.len()) " more" } (lines(rest)) } } }
        }
    }
}
