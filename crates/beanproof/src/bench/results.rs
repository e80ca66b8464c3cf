//! The results file: one JSON line per run. Files are kept for years, so a change of meaning needs a new version.

use super::suite::Run;
use anyhow::{Context, ensure};
use beanproof_contract::{Property, Reason};
use beanproof_report::VerdictName;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

pub const VERSION: u32 = 1;
/// How every line starts.
const LINE_START: &[u8] = br#"{"version":"#;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub version: u32,
    pub task: String,
    pub property: Property,
    /// The label when the run was made. Scoring uses the present one.
    pub expected: VerdictName,
    pub verdict: VerdictName,
    pub timeout: f64,
    pub wall_seconds: f64,
    #[serde(default)]
    pub phase_seconds: BTreeMap<String, f64>,
    #[serde(default)]
    pub peak_memory_bytes: u64,
    #[serde(default)]
    pub paths: u64,
    /// The first reason for an `UNKNOWN`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// The Java expressions of a violation's inputs, abridged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inputs: Option<Vec<String>>,
    /// Why the process gave no answer, or the fault of its own that it reported.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crash: Option<String>,
}

/// The last record of each run.
#[derive(Default)]
pub struct Results(BTreeMap<(String, Property), Record>);

impl Results {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::parse(without_cut_off_line(&bytes), path)
    }

    fn parse(bytes: &[u8], path: &Path) -> anyhow::Result<Self> {
        let mut results = Self::default();
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        for (index, line) in bytes.split(|&byte| byte == b'\n').enumerate() {
            if !line.trim_ascii().is_empty() {
                let place = || format!("{}, line {}, is not a result of `beanproof bench`", path.display(), index + 1);
                results.insert(parse_line(line).with_context(place)?);
            }
        }
        Ok(results)
    }

    pub fn insert(&mut self, record: Record) {
        self.0.insert((record.task.clone(), record.property), record);
    }

    pub fn get(&self, run: &Run) -> Option<&Record> {
        self.0.get(&(run.task.clone(), run.property))
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.0.values()
    }
}

fn parse_line(line: &[u8]) -> anyhow::Result<Record> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let Versioned { version } = serde_json::from_slice(line)?;
    ensure!(version == VERSION, "it has version {version}, and this beanproof reads version {VERSION}");
    Ok(serde_json::from_slice(line)?)
}

/// Drops a last line that an interrupted write left incomplete, and nothing else: the file may not be ours at all.
fn without_cut_off_line(bytes: &[u8]) -> &[u8] {
    let (whole, last) = bytes.split_at(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    let is_ours = last.starts_with(LINE_START) || LINE_START.starts_with(last);
    let ends_early = serde_json::from_slice::<serde::de::IgnoredAny>(last).is_err_and(|error| error.is_eof());
    if is_ours && ends_early { whole } else { bytes }
}

/// A results file that this process alone appends to.
pub struct ResultsFile {
    file: File,
    path: PathBuf,
}

impl ResultsFile {
    pub fn resume(path: &Path) -> anyhow::Result<(Self, Results)> {
        let name = path.display();
        let opened = File::options().read(true).append(true).create(true).open(path);
        let mut file = opened.with_context(|| format!("cannot write {name}"))?;
        file.try_lock().with_context(|| format!("cannot lock {name}; give each benchmark its own --out file"))?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
        let kept = without_cut_off_line(&bytes);
        let results = Results::parse(kept, path)?;
        if kept.len() < bytes.len() {
            file.set_len(kept.len() as u64)?;
        } else if kept.last().is_some_and(|&byte| byte != b'\n') {
            file.write_all(b"\n")?;
        }
        Ok((Self { file, path: path.into() }, results))
    }

    pub fn append(&mut self, record: &Record) -> anyhow::Result<()> {
        let line = serde_json::to_string(record)? + "\n";
        self.file.write_all(line.as_bytes()).with_context(|| format!("cannot write {}", self.path.display()))
    }
}
