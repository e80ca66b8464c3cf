//! What the concrete calls of a run reached of the checked methods and of their helpers.

use super::messages::Outcome;
use beanproof_calls::{Branch, Catalog, Entry};
use beanproof_contract::Location;
use beanproof_report::{Count, Coverage, FileCoverage, LineCoverage, LineStatus};
use std::collections::{BTreeMap, BTreeSet, HashSet};

pub struct Reached<'a> {
    branches: HashSet<&'a Branch>,
    lines: HashSet<&'a Location>,
}

impl<'a> Reached<'a> {
    pub fn by(outcomes: &'a [Outcome]) -> Self {
        Self {
            branches: outcomes.iter().flat_map(|outcome| &outcome.branches).collect(),
            lines: outcomes.iter().flat_map(|outcome| &outcome.lines).collect(),
        }
    }

    pub fn of(&self, method: &Entry) -> Count {
        method.branches().iter().map(|branch| Count::of(self.branches.contains(branch))).sum()
    }

    pub fn coverage(&self, catalog: &Catalog, methods: &[Entry], outcomes: &[Outcome]) -> Coverage {
        let (helpers, no_lines) = (helpers(catalog, methods), BTreeSet::new());
        let unreachable = outcomes.iter().map(|outcome| &outcome.unreachable_lines).chain(std::iter::repeat(&no_lines));
        let mut files: BTreeMap<String, BTreeMap<u32, LineCoverage>> = BTreeMap::new();
        let mut branches = Count::default();
        for (method, unreachable) in methods.iter().chain(&helpers).zip(unreachable) {
            let file = method.location_of(0).file;
            let lines = files.entry(file.clone()).or_default();
            for line in method.lines().into_iter().filter(|&line| line > 0) {
                let status = match self.lines.contains(&Location { file: file.clone(), line }) {
                    true => LineStatus::Covered,
                    false if unreachable.contains(&line) => LineStatus::Unreachable,
                    false => LineStatus::NotReached,
                };
                // A line may hold code of several methods.
                let known = lines.entry(line).or_insert(LineCoverage { line, status, branches: Count::default() });
                known.status = if known.status == status { status } else { LineStatus::NotReached };
            }
            for branch in method.branches() {
                let count = Count::of(self.branches.contains(&branch));
                branches += count;
                lines.entry(method.location_of(branch.from).line).and_modify(|line| line.branches += count);
            }
        }
        let files = files.into_iter().map(|(file, lines)| FileCoverage { file, lines: lines.into_values().collect() });
        let files: Vec<_> = files.filter(|file| !file.lines.is_empty()).collect();
        let lines = files.iter().flat_map(|file| &file.lines).map(|line| Count::of(line.status == LineStatus::Covered));
        Coverage { branches, lines: lines.sum(), files }
    }
}

/// The methods that `methods` call, directly or through one another, and that no user could check by default.
fn helpers(catalog: &Catalog, methods: &[Entry]) -> Vec<Entry> {
    let key = |method: &Entry| (method.class.name().clone(), method.index);
    let mut seen: HashSet<_> = methods.iter().map(key).collect();
    let (mut pending, mut found) = (methods.to_vec(), Vec::new());
    while let Some(method) = pending.pop() {
        for callee in method.callees(catalog) {
            if !callee.is_exposed(catalog) && seen.insert(key(&callee)) {
                pending.push(callee.clone());
                found.push(callee);
            }
        }
    }
    found
}
