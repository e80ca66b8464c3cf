//! The results of `check` and `bench`, each as one page.

mod bench;
mod figures;
mod findings;
mod methods;
mod page;
mod plot;
mod source;
mod summary;

pub use bench::BenchPage;
pub use plot::{Curve, Plot};

use crate::overview::assumptions;
use crate::text::counted;
use crate::{CheckDocument, Sources};
use maud::{Html, html};
use page::page;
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
    page(&format!("beanproof check: {}", summary::conclusion(document)), summary::header(document), sections)
}

fn assumption_list(document: &CheckDocument) -> Option<Html> {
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

fn test_files(document: &CheckDocument) -> Option<Html> {
    (!document.test_files.is_empty()).then(|| {
        html! {
            details.card {
                summary { "Wrote " (counted(document.test_files.len(), "test file")) }
                ul.rows { @for file in &document.test_files { li { code { (file) } } } }
            }
        }
    })
}
