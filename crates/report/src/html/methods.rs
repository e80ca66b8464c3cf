//! The table of methods, folded by class.

use super::figures::{badge, ratio};
use super::findings::anchor;
use super::source::Listings;
use crate::overview::{VERDICTS, with_verdict};
use crate::text::reason_line;
use crate::{CheckDocument, MethodEntry};
use beanproof_contract::Proof;
use maud::{Html, html};

/// With more, the classes start folded, and the browser need not lay their tables out.
const UNFOLDED_METHODS: usize = 60;

pub fn section(document: &CheckDocument, listings: &Listings) -> Html {
    let findings = document.findings_by_method();
    html! {
        fieldset {
            legend { "Show" }
            @for verdict in VERDICTS {
                label { input type="checkbox" id={ "show-" (verdict.name()) } checked; (badge(verdict, None)) }
            }
        }
        .card.stack {
            @for (class, methods) in document.classes() {
                details open[document.methods.len() <= UNFOLDED_METHODS] {
                    summary {
                        code { (class) }
                        @for verdict in VERDICTS {
                            @let count = with_verdict(methods, verdict).count();
                            @if count > 0 { (badge(verdict, Some(count))) }
                        }
                    }
                    table {
                        thead { tr { th { "Method" } th { "Verdict" } th { "Why" } th { "Branches" } } }
                        tbody {
                            @for method in methods {
                                @let indices = findings.get(method.method.as_str()).map_or(&[][..], Vec::as_slice);
                                tr class=(method.result.verdict.name()) {
                                    td { code { (listings.link_as(&method.location, &breakable(method.signature()))) } }
                                    td { (badge(method.result.verdict, None)) }
                                    td { (evidence(method, indices, document)) }
                                    td { (ratio(method.branches)) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn breakable(signature: &str) -> Html {
    html! { @for part in signature.split_inclusive(['(', ',']) { (part) wbr; } }
}

fn evidence(method: &MethodEntry, findings: &[usize], document: &CheckDocument) -> Html {
    html! {
        @for &index in findings {
            p { a href={ "#" (anchor(index)) } { (document.findings[index].violation.exception) } }
        }
        @for entry in &method.result.reasons { p { code { (entry.reason.code.name()) } ": " (reason_line(entry)) } }
        @match &method.result.proof {
            Some(Proof::AllPaths) => p.quiet { "every path was followed" },
            Some(Proof::Invariants { locations }) if locations.is_empty() => p.quiet { "its paths were merged" },
            Some(Proof::Invariants { .. }) => p.quiet { "proved by invariants" },
            None => {},
        }
    }
}
