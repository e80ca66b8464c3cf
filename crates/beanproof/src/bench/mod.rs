//! `beanproof bench`: runs SV-COMP tasks and scores the answers.

mod baseline;
mod labels;
mod merge;
mod page;
mod results;
mod runner;
mod score;
mod selection;
mod suite;
mod summary;

use crate::journal::Journal;
use crate::options::RunOptions;
use crate::shard::Shard;
use crate::{property_file, saved_file};
use anyhow::ensure;
use baseline::Comparison;
use beanproof_contract::Property;
use clap::builder::{PathBufValueParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use results::{Record, Results};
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
    #[arg(long, value_name = "P", value_parser = property_file::parse_supported)]
    property: Option<Property>,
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
    /// Run nothing, and score the paths, which are the --out files of shards
    #[arg(long, conflicts_with_all = ["shard", "witnesses"])]
    merge: bool,
    /// Write a page (.html) with the score by family and against time, and the flips
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(html_file))]
    report: Option<PathBuf>,
    /// Keep the witnesses of each violation below this folder
    #[arg(long, value_name = "DIR")]
    witnesses: Option<PathBuf>,
    /// How many runs go at once
    #[arg(long, value_name = "N", default_value = "1")]
    parallel: NonZeroUsize,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(arguments: Arguments) -> anyhow::Result<i32> {
    let baseline = arguments.baseline.as_deref().map(Results::read).transpose()?;
    arguments.report.as_deref().map(saved_file::ensure_writable).transpose()?;
    let (runs, results) = if arguments.merge { merged(&arguments)? } else { measured(&arguments)? };

    let scored = scored(&runs, &results);
    let comparison = baseline.as_ref().map(|baseline| Comparison::new(&scored, baseline));
    let (score, counts) = summary::headline(&scored);
    let compared = comparison.as_ref().map(Comparison::to_string).unwrap_or_default();
    crate::print(&format!("{}{compared}{score} in {counts}\n", summary::details(&scored)))?;
    if let Some(path) = &arguments.report {
        saved_file::write(path, &page::page(&scored, comparison.as_ref()).html())?;
    }
    let tally = Tally::of(&scored);
    Ok(i32::from(tally.wrong + tally.crashes > 0))
}

fn html_file(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_html =
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("html") || end.eq_ignore_ascii_case("htm"));
    is_html.then_some(path).ok_or("expected a name that ends in .html")
}

fn measured(arguments: &Arguments) -> anyhow::Result<(Vec<Run>, Results)> {
    let mut runs = select(arguments, suite::discover(&arguments.paths)?)?;
    let planned_runs = arguments.shard.map(|_| runs.len());
    if let Some(shard) = arguments.shard {
        runs = selection::shard(runs, shard);
    }
    let (mut file, mut results) = open_out(arguments)?;
    let pending: Vec<&Run> = runs.iter().filter(|run| results.get(run).is_none()).collect();
    if !pending.is_empty() {
        results.ensure_timeout(arguments.run.resources.timeout.as_secs_f64())?;
        let tally = Tally::of(&scored(&runs, &results));
        execute(arguments, &pending, tally, |record| {
            let record = Record { planned_runs, ..record };
            file.as_mut().map(|file| file.append(&record)).transpose()?;
            results.insert(record);
            Ok(())
        })?;
    }
    Ok((runs, results))
}

fn merged(arguments: &Arguments) -> anyhow::Result<(Vec<Run>, Results)> {
    let (runs, results) = merge::merge(&arguments.paths)?;
    let runs = select(arguments, runs)?;
    if let (Some(mut file), earlier) = open_out(arguments)? {
        results.records().take(1).try_for_each(|record| earlier.ensure_timeout(record.timeout))?;
        let mut new = runs.iter().filter_map(|run| results.get(run).filter(|&record| earlier.get(run) != Some(record)));
        new.try_for_each(|record| file.append(record))?;
    }
    Ok((runs, results))
}

fn open_out(arguments: &Arguments) -> anyhow::Result<(Option<Journal>, Results)> {
    let (file, results) = arguments.out.as_deref().map(Results::resume).transpose()?.unzip();
    Ok((file, results.unwrap_or_default()))
}

fn select(arguments: &Arguments, mut runs: Vec<Run>) -> anyhow::Result<Vec<Run>> {
    if let Some(path) = &arguments.labels {
        labels::correct(&mut runs, path)?;
    }
    runs.retain(|run| arguments.property.is_none_or(|property| property == run.property));
    ensure!(!runs.is_empty(), "found no task with an expected verdict for a property that beanproof checks");
    if let Some(path) = &arguments.only_lost {
        let earlier = Results::read(path)?;
        runs.retain(|run| earlier.get(run).is_some_and(|record| record.verdict != run.expected));
    }
    if let Some(size) = arguments.sample {
        runs = selection::sample(runs, size.get(), arguments.seed);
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
    let runner = Runner::new(&arguments.run, arguments.witnesses.as_deref())?;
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
