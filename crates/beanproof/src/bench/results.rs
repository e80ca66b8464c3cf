//! The results file: one JSON line per run. Files are kept for years, so a change of meaning needs a new version.

use super::suite::Run;
use crate::input_file::RESULT_BYTES;
use crate::journal::Journal;
use anyhow::{Context, bail, ensure};
use beanproof_classes::read_bounded;
use beanproof_contract::{Property, Reason};
use beanproof_report::VerdictName;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

pub const VERSION: u32 = 1;
/// How every line starts.
const LINE_START: &[u8] = br#"{"version":"#;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// For a run of a shard: how many runs all shards have together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub planned_runs: Option<usize>,
}

/// The last record of each run.
#[derive(Default)]
pub struct Results(BTreeMap<(String, Property), Record>);

impl Results {
    /// Passes over a last line that is cut off, with a note.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let bytes = read_bounded(path, RESULT_BYTES).with_context(|| format!("cannot read {}", path.display()))?;
        Self::parse(without_cut_off_line(&bytes, path), path)
    }

    /// Opens the file that this process alone appends to.
    pub fn resume(path: &Path) -> anyhow::Result<(Journal, Self)> {
        let (mut journal, bytes) = Journal::open(path)?;
        let kept = without_cut_off_line(&bytes, path);
        let results = Self::parse(kept, path)?;
        journal.keep(kept)?;
        Ok((journal, results))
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

    /// Scores at different time limits must not mix.
    pub fn ensure_timeout(&self, timeout: f64) -> anyhow::Result<()> {
        match self.records().find(|record| record.timeout != timeout) {
            Some(other) => {
                bail!("the results so far were made with --timeout {}: use that, or another --out file", other.timeout)
            }
            None => Ok(()),
        }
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
fn without_cut_off_line<'a>(bytes: &'a [u8], path: &Path) -> &'a [u8] {
    let (whole, last) = bytes.split_at(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    let is_ours = last.starts_with(LINE_START) || LINE_START.starts_with(last);
    let ends_early = serde_json::from_slice::<serde::de::IgnoredAny>(last).is_err_and(|error| error.is_eof());
    if last.is_empty() || !is_ours || !ends_early {
        return bytes;
    }
    crate::note(&format!("the last line of {} is cut off, so its run does not count", path.display()));
    whole
}
