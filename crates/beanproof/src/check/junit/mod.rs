//! Writes JUnit 5 tests: one file for each top-level class, in its package.

mod choice;
mod folder;
mod observation;
mod source;

pub use folder::Folder;

use super::findings::{self, Finding};
use super::messages::{Outcome, Setup};
use beanproof_calls::{Catalog, Entry};
use beanproof_classes::top_level;
use choice::Candidate;
use source::TestClass;
use std::collections::BTreeMap;

/// Gives the paths of the files. A `SAFE` that the real JVM contradicts meanwhile is taken back.
pub fn write(
    folder: &Folder,
    setup: &Setup,
    catalog: &Catalog,
    methods: &[Entry],
    outcomes: &mut [Outcome],
) -> anyhow::Result<Vec<String>> {
    let findings = &findings::with_calls(methods, outcomes);
    let mut classes: BTreeMap<&str, (Vec<&Finding>, Vec<Candidate>)> = BTreeMap::new();
    for finding in findings {
        classes.entry(top_level(methods[finding.method].class.name())).or_default().0.push(finding);
    }
    for candidate in observation::candidates(setup, catalog, methods, outcomes, findings)? {
        classes.entry(top_level(methods[candidate.method].class.name())).or_default().1.push(candidate);
    }
    let mut files = Vec::new();
    for (class, (findings, candidates)) in classes {
        let mut tests = TestClass::new(catalog, class);
        findings.into_iter().for_each(|finding| tests.add_finding(finding, &methods[finding.method]));
        choice::covering(&candidates).into_iter().for_each(|candidate| tests.add_example(candidate));
        files.push(folder.save(class, |name| tests.source(name))?.display().to_string());
    }
    Ok(files)
}
