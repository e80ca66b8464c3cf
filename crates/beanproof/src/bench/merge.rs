//! Puts the results files of shards together. A run that several hold counts once, as the last file has it.

use super::results::{Record, Results};
use super::suite::Run;
use anyhow::{Context, bail, ensure};
use std::path::PathBuf;

/// The runs are sorted by name, and have the labels that they were made with.
pub fn merge(paths: &[PathBuf]) -> anyhow::Result<(Vec<Run>, Results)> {
    let (mut all, mut planned, mut first) = (Results::default(), 0, None);
    for path in paths {
        for record in Results::read(path)?.records() {
            let (first_path, timeout) = *first.get_or_insert((path, record.timeout));
            if timeout != record.timeout {
                let (first_path, path, other) = (first_path.display(), path.display(), record.timeout);
                bail!("{first_path} was made with --timeout {timeout}, and {path} with --timeout {other}");
            }
            planned = planned.max(record.planned_runs.unwrap_or(0));
            all.insert(Record { planned_runs: None, ..record.clone() });
        }
    }
    first.context("the files hold no result")?;
    let run = |record: &Record| {
        let (file, root) = Default::default();
        Run { task: record.task.clone(), property: record.property, expected: record.expected, file, root }
    };
    let runs: Vec<_> = all.records().map(run).collect();
    ensure!(
        runs.len() >= planned,
        "the files hold {} of {planned} runs: a shard's file is missing, or a shard must be run again to finish",
        runs.len()
    );
    Ok((runs, all))
}
