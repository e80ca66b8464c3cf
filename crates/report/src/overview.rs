//! The counts and groupings of a `check`, which its reports share.

use crate::{CheckDocument, FindingEntry, MethodEntry, ReasonEntry, VerdictName};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;

/// In the order in which reports name them.
pub const VERDICTS: [VerdictName; 3] = [VerdictName::Violation, VerdictName::Unknown, VerdictName::Safe];

/// The `UNKNOWN` methods whose first reasons have one code.
pub struct UnknownGroup<'a> {
    pub code: String,
    pub advice: &'a str,
    pub methods: Vec<(&'a MethodEntry, &'a ReasonEntry)>,
}

impl CheckDocument {
    /// The largest group first.
    pub(crate) fn unknown_groups(&self) -> Vec<UnknownGroup<'_>> {
        let reasons = with_verdict(&self.methods, VerdictName::Unknown).filter_map(|method| {
            let first = method.result.reasons.first()?;
            Some(((first.reason.code, first.advice.as_str()), (method, first)))
        });
        let groups = commonest_first(reasons).into_iter();
        groups.map(|((code, advice), methods)| UnknownGroup { code: code.name(), advice, methods }).collect()
    }

    /// The indices of the findings that each method leads to.
    pub(crate) fn findings_by_method(&self) -> HashMap<&str, Vec<usize>> {
        let mut by_method: HashMap<_, Vec<_>> = HashMap::new();
        for (index, finding) in self.findings.iter().enumerate() {
            for method in &finding.methods {
                by_method.entry(method.as_str()).or_default().push(index);
            }
        }
        by_method
    }

    /// Each class's name and methods.
    pub(crate) fn classes(&self) -> impl Iterator<Item = (&str, &[MethodEntry])> {
        self.methods.chunk_by(|a, b| a.class() == b.class()).map(|methods| (methods[0].class(), methods))
    }

    /// How many findings are new and how many known, if they were compared with a baseline.
    pub(crate) fn new_and_known(&self) -> Option<(usize, usize)> {
        let known = self.findings.iter().filter(|finding| finding.is_known()).count();
        self.findings.iter().any(|finding| finding.is_new.is_some()).then(|| (self.findings.len() - known, known))
    }
}

impl MethodEntry {
    fn class(&self) -> &str {
        self.method.split_once('#').map_or("", |(class, _)| class)
    }

    /// `name(int,java.lang.String)`
    pub(crate) fn signature(&self) -> &str {
        self.method.split_once('#').map_or(&self.method, |(_, signature)| signature)
    }
}

impl FindingEntry {
    pub(crate) fn is_known(&self) -> bool {
        self.is_new == Some(false)
    }

    /// The methods that lead to it, apart from the one whose call is shown.
    pub(crate) fn other_methods(&self) -> &[String] {
        self.methods.get(1..).unwrap_or_default()
    }
}

pub fn with_verdict(methods: &[MethodEntry], verdict: VerdictName) -> impl Iterator<Item = &MethodEntry> {
    methods.iter().filter(move |method| method.result.verdict == verdict)
}

/// Each assumption once, with the number of methods that make it. The commonest first.
pub fn assumptions<'a>(methods: impl IntoIterator<Item = &'a MethodEntry>) -> Vec<(&'a str, usize)> {
    let made = methods.into_iter().flat_map(|method| &method.result.assumptions).map(|text| (text.as_str(), ()));
    commonest_first(made).into_iter().map(|(text, uses)| (text, uses.len())).collect()
}

/// Groups by key. Groups of one size stay in the order of their first members.
fn commonest_first<K: Copy + Eq + Hash, V>(pairs: impl Iterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut positions = HashMap::new();
    let mut groups = Vec::new();
    for (key, value) in pairs {
        let position = *positions.entry(key).or_insert_with(|| {
            groups.push((key, Vec::new()));
            groups.len() - 1
        });
        groups[position].1.push(value);
    }
    groups.sort_by_key(|(_, values)| Reverse(values.len()));
    groups
}
