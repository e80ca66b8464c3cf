//! `beanproof bench`: runs SV-COMP tasks and scores the answers.

mod baseline;
mod labels;
mod results;
mod runner;
mod score;
mod selection;
mod suite;
mod summary;
mod table;

use crate::options::RunOptions;
use crate::property_file::{self, Requested};
use crate::shard::Shard;
use anyhow::{bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use results::{Record, Results, ResultsFile};
use runner::Runner;
use score::{Scored, Tally};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use suite::Run;

#[derive(clap::Args)]
pub struct Arguments {
    /// Task files (.yml), or folders that hold them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Append one JSON line per run to this file, and skip the runs that it already holds
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Compare with the results of an earlier benchmark
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Corrections to the tasks' expected verdicts: tab-separated task, property and verdict
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    /// Only the runs of this property: valid-assert, no-runtime-exception or a .prp file
    #[arg(long, value_name = "P", value_parser = property_file::parse_option)]
    property: Option<Requested>,
    /// Only the runs that these earlier results did not get right
    #[arg(long, value_name = "FILE")]
    only_lost: Option<PathBuf>,
    /// Only N runs, spread across the families
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroUsize>,
    /// Picks another sample
    #[arg(long, value_name = "N", default_value_t = 0, requires = "sample")]
    seed: u64,
    /// Only the I-th of N disjoint parts, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How many runs go at once
    #[arg(long, value_name = "N", default_value = "1")]
    parallel: NonZeroUsize,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(arguments: Arguments) -> anyhow::Result<i32> {
    let runs = select(&arguments)?;
    let baseline = arguments.baseline.as_deref().map(Results::read).transpose()?;
    let (mut file, mut results) = match &arguments.out {
        Some(path) => ResultsFile::resume(path).map(|(file, results)| (Some(file), results))?,
        None => (None, Results::default()),
    };

    let pending: Vec<&Run> = runs.iter().filter(|run| results.get(run).is_none()).collect();
    if !pending.is_empty() {
        let timeout = arguments.run.resources.timeout.as_secs_f64();
        if let Some(other) = results.records().find(|record| record.timeout != timeout) {
            bail!("the results so far were made with --timeout {}: use that, or another --out file", other.timeout);
        }
        let tally = Tally::of(&scored(&runs, &results));
        execute(&arguments, &pending, tally, |record| {
            file.as_mut().map(|file| file.append(&record)).transpose()?;
            results.insert(record);
            Ok(())
        })?;
    }

    let scored = scored(&runs, &results);
    let comparison = baseline.map(|baseline| baseline::compare(&scored, &baseline)).unwrap_or_default();
    crate::print(&format!("{}{comparison}{}", summary::details(&scored), summary::headline(&scored)))?;
    let tally = Tally::of(&scored);
    Ok(i32::from(tally.wrong + tally.crashes > 0))
}

fn select(arguments: &Arguments) -> anyhow::Result<Vec<Run>> {
    let mut runs = suite::discover(&arguments.paths)?;
    if let Some(path) = &arguments.labels {
        labels::correct(&mut runs, path)?;
    }
    if let Some(requested) = &arguments.property {
        runs.retain(|run| *requested == Requested::Supported(run.property));
    }
    ensure!(!runs.is_empty(), "found no task with an expected verdict for a property that beanproof checks");
    if let Some(path) = &arguments.only_lost {
        let earlier = Results::read(path)?;
        runs.retain(|run| earlier.get(run).is_some_and(|record| record.verdict != run.expected));
    }
    if let Some(size) = arguments.sample {
        runs = selection::sample(runs, size.get(), arguments.seed);
    }
    if let Some(shard) = arguments.shard {
        runs = selection::shard(runs, shard);
    }
    Ok(runs)
}

fn scored<'a>(runs: &'a [Run], results: &'a Results) -> Vec<Scored<'a>> {
    runs.iter().filter_map(|run| Some(Scored { run, record: results.get(run)? })).collect()
}

/// Does the runs, and hands each record to `keep` as soon as it exists.
fn execute(
    arguments: &Arguments,
    pending: &[&Run],
    mut tally: Tally,
    mut keep: impl FnMut(Record) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let runner = Runner::new(&arguments.run)?;
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left, {wide_msg}")?;
    let progress = ProgressBar::new((tally.runs + pending.len()) as u64).with_style(style);
    progress.set_position(tally.runs as u64);
    progress.reset_eta();
    let next = AtomicUsize::new(0);
    let (sender, finished) = mpsc::channel();
    let outcome = thread::scope(|scope| {
        for _ in 0..arguments.parallel.get().min(pending.len()) {
            let (sender, runner, next) = (sender.clone(), &runner, &next);
            scope.spawn(move || {
                while let Some(&run) = pending.get(next.fetch_add(1, Relaxed))
                    && sender.send((run, runner.run(run))).is_ok()
                {}
            });
        }
        drop(sender);
        for (run, record) in finished {
            let record = record?;
            tally.add(&Scored { run, record: &record });
            keep(record)?;
            let Tally { points, possible, wrong, crashes, .. } = tally;
            progress.set_message(format!("{points}/{possible} points, {wrong} wrong, {crashes} crashed, {}", run.task));
            progress.inc(1);
        }
        Ok(())
    });
    progress.finish_and_clear();
    outcome
}
