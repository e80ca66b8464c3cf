//! The source files with their marks, and the links to their lines.

use super::figures::{bar, ratio};
use super::findings::anchor;
use crate::sources::{SourceFile, SourceIndex};
use crate::text::{counted, headline};
use crate::{CheckDocument, Count, FindingEntry, LineCoverage, LineStatus};
use beanproof_contract::Location;
use maud::{Html, html};
use std::collections::BTreeMap;

const UNFOLDED_FILES: usize = 3;
/// Before and after the line of a finding.
const EXCERPT_LINES: u32 = 2;

/// The files that have checked code or a finding, by the name in their locations.
pub struct Listings<'a>(BTreeMap<&'a str, Listing<'a>>);

#[derive(Default)]
struct Listing<'a> {
    /// Anchors are made of it, since a file's name may hold any character.
    number: usize,
    source: Option<&'a SourceFile<'a>>,
    coverage: BTreeMap<u32, &'a LineCoverage>,
    findings: BTreeMap<u32, Vec<(usize, &'a FindingEntry)>>,
}

#[derive(Clone, Copy)]
struct Mark {
    class: &'static str,
    symbol: &'static str,
    meaning: &'static str,
}

const COVERED: Mark = Mark { class: "covered", symbol: "✓", meaning: "covered" };
const PARTLY_COVERED: Mark = Mark { class: "partly", symbol: "◐", meaning: "some branches covered" };
const UNREACHABLE: Mark = Mark { class: "unreachable", symbol: "∅", meaning: "proved unreachable" };
const NOT_REACHED: Mark = Mark { class: "not-reached", symbol: "○", meaning: "not reached" };
const FAILING: Mark = Mark { class: "failing", symbol: "✗", meaning: "finding" };

impl<'a> Listings<'a> {
    pub fn new(document: &'a CheckDocument, sources: &'a SourceIndex) -> Self {
        let mut files: BTreeMap<&str, Listing> = BTreeMap::new();
        for file in &document.coverage.files {
            files.entry(&file.file).or_default().coverage.extend(file.lines.iter().map(|line| (line.line, line)));
        }
        for (index, finding) in document.findings.iter().enumerate() {
            if let Some(Location { file, line }) = &finding.violation.location {
                files.entry(file).or_default().findings.entry(*line).or_default().push((index, finding));
            }
        }
        for (number, (name, listing)) in (1..).zip(&mut files) {
            listing.number = number;
            listing.source = sources.find(name).filter(|source| !source.lines().is_empty());
        }
        Self(files)
    }

    pub fn link(&self, location: &Location) -> Html {
        self.link_as(location, &html! { (location.to_string()) })
    }

    /// The label, as a link if the line is on the page.
    pub fn link_as(&self, location: &Location, label: &Html) -> Html {
        html! {
            @match self.showing(location) {
                Some(listing) => a href={ "#" (listing.anchor(location.line)) } { (label) },
                None => (label),
            }
        }
    }

    /// The lines around a finding, if they are on the page.
    pub fn excerpt(&self, location: &Location) -> Html {
        let numbers = location.line.saturating_sub(EXCERPT_LINES)..=location.line.saturating_add(EXCERPT_LINES);
        let Some(source) = self.showing(location).and_then(|listing| listing.source) else { return html! {} };
        html! {
            .listing.excerpt { div {
                @for (number, text) in numbers.filter_map(|number| Some((number, source.line(number)?))) {
                    @let mark = (number == location.line).then_some(FAILING);
                    div class=[mark.map(|mark| mark.class)] { (cells(number, mark, None, text)) }
                }
            } }
        }
    }

    pub fn section(&self) -> Option<Html> {
        let has_source = self.0.values().any(|listing| listing.source.is_some());
        (!self.0.is_empty()).then(|| {
            html! {
                @if has_source {
                    ul.legend {
                        @for mark in [COVERED, PARTLY_COVERED, NOT_REACHED, UNREACHABLE, FAILING] {
                            li { b class=(mark.class) { (mark.symbol) } (mark.meaning) }
                        }
                    }
                } @else {
                    p.quiet { "No source files were found, so there are only the figures." }
                }
                .card.stack {
                    @for (name, listing) in &self.0 {
                        @if let Some(source) = listing.source {
                            details open[self.0.len() <= UNFOLDED_FILES] {
                                summary { code { (name) } (listing.figures()) }
                                (listing.marked(source))
                            }
                        } @else {
                            .sourceless {
                                code { (name) @if has_source { " " small { "(no source)" } } }
                                (listing.figures())
                            }
                        }
                    }
                }
            }
        })
    }

    fn showing(&self, location: &Location) -> Option<&Listing<'a>> {
        let listing = self.0.get(location.file.as_str())?;
        listing.source?.line(location.line).map(|_| listing)
    }
}

impl Listing<'_> {
    fn anchor(&self, line: u32) -> String {
        format!("f{}-{line}", self.number)
    }

    fn figures(&self) -> Html {
        let with = |status| self.coverage.values().filter(|line| line.status == status).count() as u64;
        let lines = Count { covered: with(LineStatus::Covered), total: self.coverage.len() as u64 };
        let branches: Count = self.coverage.values().map(|line| line.branches).sum();
        let findings: usize = self.findings.values().map(Vec::len).sum();
        let unreachable = with(LineStatus::Unreachable);
        html! {
            @if findings > 0 { span.badge.violation { (counted(findings, "finding")) } }
            @if unreachable > 0 { span.badge { (unreachable) " unreachable" } }
            small.figure { "lines " (ratio(lines)) (bar(lines)) }
            small.figure { "branches " (ratio(branches)) (bar(branches)) }
        }
    }

    fn marked(&self, source: &SourceFile) -> Html {
        let last_marked = self.coverage.keys().chain(self.findings.keys()).max();
        html! {
            @if last_marked.is_some_and(|&line| line as usize > source.lines().len()) {
                p.stale { "This file is shorter than the one that was compiled, so its marks may be misplaced." }
            }
            .listing { div {
                @for (number, text) in (1..).zip(source.lines()) {
                    @let coverage = self.coverage.get(&number).copied();
                    @let findings = self.findings.get(&number);
                    @let mark = findings.map(|_| FAILING).or(coverage.map(mark));
                    div id=(self.anchor(number)) class=[mark.map(|mark| mark.class)] {
                        (cells(number, mark, coverage.map(|line| line.branches), text))
                    }
                    @for (index, finding) in findings.into_iter().flatten() {
                        p { a href={ "#" (anchor(*index)) } { (headline(&finding.violation)) } }
                    }
                }
            } }
        }
    }
}

fn mark(line: &LineCoverage) -> Mark {
    match line.status {
        LineStatus::Covered if line.branches.covered < line.branches.total => PARTLY_COVERED,
        LineStatus::Covered => COVERED,
        LineStatus::Unreachable => UNREACHABLE,
        LineStatus::NotReached => NOT_REACHED,
    }
}

/// The tags are short because a page may have a few hundred thousand lines.
fn cells(number: u32, mark: Option<Mark>, branches: Option<Count>, text: &str) -> Html {
    html! {
        i { (number) }
        @if let Some(mark) = mark { b title=(mark.meaning) { (mark.symbol) } }
        @if let Some(count) = branches.filter(|count| count.total > 0) {
            small title="branches covered" { (ratio(count)) }
        }
        code { (text) }
    }
}
