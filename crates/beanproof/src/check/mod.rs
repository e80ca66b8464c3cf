//! `beanproof check`: from the command line to the verdicts of many methods, their tests and their reports.

mod baseline;
mod checkpoint;
mod conduct;
mod coverage;
mod findings;
mod harvest;
mod junit;
mod merge;
mod messages;
mod outputs;
mod pool;
mod selection;
mod worker;

pub use worker::{WORKER_COMMAND, serve};

use crate::file_kind::{FileKind, files_below};
use crate::options::{Resources, cores};
use crate::program::{Classes, NotStarted, ProgramOptions};
use crate::property_file::{self, Requested};
use crate::shard::Shard;
use anyhow::{anyhow, bail};
use baseline::Baseline;
use beanproof_classes::{Jdk, MethodPattern};
use beanproof_contract::{Policy, Properties, Property};
use beanproof_explore::Settings;
use beanproof_report::{CheckDocument, Sources, VerdictName};
use checkpoint::Checkpoint;
use conduct::{Checked, check};
use merge::ShardSection;
use outputs::Outputs;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// `--timeout` is for methods, so `javac` has a limit of its own.
const TIME_TO_COMPILE: Duration = Duration::from_secs(600);
/// What a job needs for its machine, its solver and its JVM.
const LEAST_MEMORY_OF_JOB: u64 = 600 << 20;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    program: ProgramOptions,
    /// pkg.Class#name(int,String), pkg.Class#name, pkg.Class or pkg.* [default: every public method of the inputs]
    #[arg(long = "method", value_name = "PATTERN")]
    methods: Vec<MethodPattern>,
    /// valid-assert, or no-runtime-exception to count every exception [default: failed assertions and accidents]
    #[arg(long = "property", value_name = "P", value_parser = property_file::parse_option)]
    properties: Vec<Requested>,
    #[command(flatten)]
    resources: Resources,
    /// Methods checked at a time [default: the available cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Check the I-th of N disjoint parts of the methods
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Check nothing, and report on the inputs, which are the --stats files of all the shards of a run
    #[arg(long, conflicts_with_all = ["methods", "properties", "shard", "tests", "main", "class_path", "stubs"])]
    merge: bool,
    /// Write JUnit 5 tests below this folder
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// Exit with 1 if there is a finding that this earlier --stats file lacks, and else with 0
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// A folder with the sources of compiled inputs, for the reports
    #[arg(long, value_name = "DIR")]
    source_path: Vec<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn run(arguments: Arguments) -> anyhow::Result<i32> {
    let baseline = arguments.baseline.as_deref().map(Baseline::read).transpose()?;
    let Checked { harvest, sources, run, checkpoint } = if arguments.merge {
        let (harvest, sources) = (merge::merge(arguments.program.paths())?, arguments.sources(Vec::new(), &[])?);
        arguments.outputs.prepare()?;
        Checked { harvest, sources, run: None, checkpoint: None }
    } else {
        check(&arguments)?
    };
    let (document, survey) = harvest.into_document(baseline.as_ref());
    let section = arguments.shard.zip(run).map(|(shard, run)| ShardSection { shard, run: run.finish(), survey });
    arguments.outputs.write(&document, section, &sources)?;
    checkpoint.map(Checkpoint::remove).transpose()?;
    Ok(exit_status(&document, baseline.is_some()))
}

fn exit_status(document: &CheckDocument, has_baseline: bool) -> i32 {
    if document.findings.iter().any(|finding| finding.is_new != Some(false)) {
        1
    } else if !has_baseline && document.methods.iter().any(|method| method.result.verdict == VerdictName::Unknown) {
        3
    } else {
        0
    }
}

impl Arguments {
    fn settings(&self) -> anyhow::Result<Settings> {
        let (properties, unsupported) = property_file::select(&self.properties);
        if let Some(reason) = unsupported {
            bail!(reason.message);
        }
        let counts_all = self.properties.contains(&Requested::Supported(Property::NoRuntimeException));
        Ok(Settings {
            properties: properties.unwrap_or(Properties::Both),
            policy: if counts_all { Policy::EveryException } else { Policy::Accidents },
            z3: beanproof_solve::find_z3()?,
            timeout: self.resources.timeout,
            wants_examples: self.tests.is_some(),
        })
    }

    fn load(&self) -> anyhow::Result<(Classes, Sources)> {
        let (inputs, builds) = self.program.inputs_of_builds()?;
        let mut libraries = self.program.libraries()?;
        libraries.extend(builds.iter().flat_map(|build| build.libraries.clone()));
        let roots: Vec<_> = builds.into_iter().flat_map(|build| build.sources).collect();
        let sources = self.sources(inputs.sources.clone(), &roots)?;
        let jdk = Jdk::locate(self.resources.java_home.as_deref())?;
        match Classes::load(jdk, &inputs, &libraries, Instant::now() + TIME_TO_COMPILE) {
            Ok(classes) => Ok((classes, sources)),
            Err(NotStarted::Unknown(reason)) => bail!(reason.message),
            Err(NotStarted::WrongCall(error)) => Err(error),
        }
    }

    /// `files`, and those below `--source-path` and `roots`.
    fn sources(&self, mut files: Vec<PathBuf>, roots: &[PathBuf]) -> anyhow::Result<Sources> {
        for root in self.source_path.iter().chain(roots) {
            let found = files_below(root)?.into_iter();
            files.extend(found.filter(|(kind, _)| *kind == FileKind::Source).map(|(_, file)| file));
        }
        Ok(Sources(files))
    }

    fn patterns(&self) -> anyhow::Result<Vec<MethodPattern>> {
        let main = self.program.main.iter().map(|class| {
            format!("{class}#main").parse().map_err(|_| anyhow!("--main takes the name of a class, not `{class}`"))
        });
        self.methods.iter().cloned().map(Ok).chain(main).collect()
    }

    /// The memory is that of one job.
    fn jobs_and_memory(&self, methods: usize) -> (usize, u64) {
        let affordable = self.resources.memory.map_or(usize::MAX, |all| (all / LEAST_MEMORY_OF_JOB) as usize);
        let jobs = self.jobs.map_or_else(|| cores().min(affordable), NonZeroUsize::get).min(methods).max(1);
        (jobs, self.resources.memory.map_or(self.resources.memory_limit(), |all| all / jobs as u64))
    }
}
