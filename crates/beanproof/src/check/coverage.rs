//! What the concrete calls of a run reached of the checked methods and of their helpers.

use super::messages::Outcome;
use beanproof_calls::{Branch, Catalog, Entry};
use beanproof_classes::Name;
use beanproof_contract::Location;
use beanproof_report::{Count, Coverage, FileCoverage, LineCoverage, LineStatus};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// All that coverage is counted from. It needs no class file, so that the surveys of shards can be put together.
#[derive(Default, Serialize, Deserialize)]
pub struct Survey {
    pub checked: Vec<Code>,
    pub helpers: Vec<Code>,
    pub reached_branches: BTreeSet<Branch>,
    pub reached_lines: BTreeSet<Location>,
}

/// Of one method.
#[derive(Serialize, Deserialize)]
pub struct Code {
    method: (Name, usize),
    file: String,
    lines: BTreeSet<u32>,
    unreachable_lines: BTreeSet<u32>,
    /// Each with its line.
    branches: Vec<(Branch, u32)>,
}

impl Code {
    fn of(method: &Entry, unreachable_lines: BTreeSet<u32>) -> Self {
        let with_line = |branch: Branch| {
            let line = method.location_of(branch.from).line;
            (branch, line)
        };
        let branches = method.branches().into_iter().map(with_line).collect();
        Self {
            method: key(method),
            file: method.location_of(0).file,
            lines: method.lines(),
            unreachable_lines,
            branches,
        }
    }
}

impl Survey {
    pub fn new(catalog: &Catalog, methods: &[Entry], outcomes: &[Outcome]) -> Self {
        let checked = methods.iter().zip(outcomes);
        Self {
            checked: checked.map(|(method, outcome)| Code::of(method, outcome.unreachable_lines.clone())).collect(),
            helpers: helpers(catalog, methods).iter().map(|helper| Code::of(helper, BTreeSet::new())).collect(),
            reached_branches: outcomes.iter().flat_map(|outcome| &outcome.branches).cloned().collect(),
            reached_lines: outcomes.iter().flat_map(|outcome| &outcome.lines).cloned().collect(),
        }
    }

    pub fn branches_of(&self, code: &Code) -> Count {
        code.branches.iter().map(|(branch, _)| Count::of(self.reached_branches.contains(branch))).sum()
    }

    pub fn coverage(&self) -> Coverage {
        let mut files: BTreeMap<String, BTreeMap<u32, LineCoverage>> = BTreeMap::new();
        let (mut branches, mut seen) = (Count::default(), HashSet::new());
        for code in self.checked.iter().chain(&self.helpers).filter(|code| seen.insert(&code.method)) {
            let lines = files.entry(code.file.clone()).or_default();
            for &line in code.lines.range(1..) {
                let status = match self.reached_lines.contains(&Location { file: code.file.clone(), line }) {
                    true => LineStatus::Covered,
                    false if code.unreachable_lines.contains(&line) => LineStatus::Unreachable,
                    false => LineStatus::NotReached,
                };
                // A line may hold code of several methods.
                let known = lines.entry(line).or_insert(LineCoverage { line, status, branches: Count::default() });
                known.status = if known.status == status { status } else { LineStatus::NotReached };
            }
            for (branch, line) in &code.branches {
                let count = Count::of(self.reached_branches.contains(branch));
                branches += count;
                lines.entry(*line).and_modify(|line| line.branches += count);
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

fn key(method: &Entry) -> (Name, usize) {
    (method.class.name().clone(), method.index)
}
