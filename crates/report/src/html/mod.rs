//! The result of `check` as one page, which loads nothing and runs no script.
//! The templates escape all text; the style sheet alone is written as it is.

mod figures;
mod findings;
mod methods;
mod source;
mod summary;

use crate::overview::assumptions;
use crate::text::{counted, printable};
use crate::{CheckDocument, Sources};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use source::Listings;

pub fn html(document: &CheckDocument, sources: &Sources) -> String {
    let sources = sources.index();
    let listings = Listings::new(document, &sources);
    let sections = [
        ("findings", "Findings", Some(findings::section(document, &listings))),
        ("unknown", "Unknown", summary::unknown(document)),
        ("methods", "Methods", Some(methods::section(document, &listings))),
        ("assumptions", "Assumptions", assumption_list(document)),
        ("tests", "Tests", test_files(document)),
        ("coverage", "Coverage", listings.section()),
    ];
    let sections: Vec<_> = sections.into_iter().filter_map(|(id, title, body)| Some((id, title, body?))).collect();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "beanproof check: " (summary::conclusion(document)) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                nav {
                    a.brand href="#top" { "beanproof" }
                    @for (id, title, _) in &sections { a href={ "#" (id) } { (title) } }
                }
                main {
                    (summary::header(document))
                    @for (id, title, body) in &sections { section id=(id) { h2 { (title) } (body) } }
                    footer { "Written by beanproof " (env!("CARGO_PKG_VERSION")) }
                }
            }
        }
    };
    printable(&page.into_string())
}

fn assumption_list(document: &CheckDocument) -> Option<Markup> {
    let assumptions = assumptions(&document.methods);
    (!assumptions.is_empty()).then(|| {
        html! {
            p.quiet { "A verdict holds only as far as its assumptions do." }
            ul.card.rows {
                @for (text, methods) in assumptions { li { span { (text) } small { (counted(methods, "method")) } } }
            }
        }
    })
}

fn test_files(document: &CheckDocument) -> Option<Markup> {
    (!document.test_files.is_empty()).then(|| {
        html! {
            details.card {
                summary { "Wrote " (counted(document.test_files.len(), "test file")) }
                ul.rows { @for file in &document.test_files { li { code { (file) } } } }
            }
        }
    })
}
