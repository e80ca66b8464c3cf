//! All that one run, or several shards together, found out, and the document that is made from it.

use super::baseline::Baseline;
use super::coverage::Survey;
use super::findings;
use beanproof_report::{CheckDocument, MethodEntry};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Harvest {
    /// Those that `survey` has checked, in its order, and then the classes that cannot be loaded.
    pub methods: Vec<MethodEntry>,
    pub survey: Survey,
    pub missing_classes: BTreeSet<String>,
    pub test_files: Vec<String>,
    pub seconds: f64,
    pub peak_memory_bytes: u64,
}

impl Harvest {
    pub fn into_document(self, baseline: Option<&Baseline>) -> (CheckDocument, Survey) {
        let Self { mut methods, survey, missing_classes, test_files, seconds, peak_memory_bytes } = self;
        methods.iter_mut().zip(&survey.checked).for_each(|(method, code)| method.branches = survey.branches_of(code));
        let mut findings: Vec<_> = findings::distinct(&methods).into_iter().map(|(entry, ..)| entry).collect();
        baseline.inspect(|baseline| baseline.mark(&mut findings));
        let (coverage, missing_classes) = (survey.coverage(), missing_classes.into_iter().collect());
        (CheckDocument { methods, findings, coverage, missing_classes, test_files, seconds, peak_memory_bytes }, survey)
    }
}
