//! Finds the runs of a benchmark, and names them.

use crate::file_kind::{FileKind, files_below};
use crate::property_file::{self, Requested};
use crate::task::Task;
use anyhow::{Context, ensure};
use beanproof_contract::Property;
use beanproof_report::VerdictName;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

/// One task with one property.
#[derive(Clone, Debug)]
pub struct Run {
    /// `family/name`: the task file's path below `root`, without its extension.
    pub task: String,
    pub property: Property,
    pub expected: VerdictName,
    pub file: PathBuf,
    pub root: PathBuf,
}

impl Run {
    pub fn family(&self) -> &str {
        self.task.split('/').next().unwrap_or_default()
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.task, self.property.name())
    }
}

/// Every run that can be scored, sorted by name.
pub fn discover(paths: &[PathBuf]) -> anyhow::Result<Vec<Run>> {
    let mut runs = BTreeMap::<_, Run>::new();
    for path in paths {
        for (_, file) in files_below(path)?.into_iter().filter(|(kind, _)| *kind == FileKind::Task) {
            for run in runs_of(&file).with_context(|| format!("in {}", file.display()))? {
                let file = run.file.clone();
                let first = runs.entry((run.task.clone(), run.property)).or_insert(run);
                ensure!(
                    first.file == file,
                    "{} and {} would both be named {}: run them apart",
                    first.file.display(),
                    file.display(),
                    first.task
                );
            }
        }
    }
    Ok(runs.into_values().collect())
}

fn runs_of(file: &Path) -> anyhow::Result<Vec<Run>> {
    let file = file.canonicalize()?;
    let mut runs = Vec::new();
    for entry in Task::<bool>::read(&file)?.properties {
        if let Requested::Supported(property) = property_file::read(&entry.property_file)?
            && let Some(holds) = entry.expected_verdict
        {
            let root = root_of(&file, &entry.property_file.canonicalize()?);
            runs.push(Run {
                task: file.strip_prefix(root)?.with_extension("").to_string_lossy().into_owned(),
                property,
                expected: if holds { VerdictName::Safe } else { VerdictName::Violation },
                file: file.clone(),
                root: root.into(),
            });
        }
    }
    Ok(runs)
}

/// The nearest folder above the task's own that holds its property file too. It depends on the benchmark's layout
/// alone, and not on the path that the user gave.
fn root_of<'a>(task: &'a Path, property_file: &Path) -> &'a Path {
    task.ancestors().skip(2).find(|folder| property_file.starts_with(folder)).unwrap_or(Path::new("/"))
}
