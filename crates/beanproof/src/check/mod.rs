//! `beanproof check`: from the command line to the verdicts of many methods, their tests and their reports.

mod baseline;
mod coverage;
mod findings;
mod junit;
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
use beanproof_calls::Catalog;
use beanproof_classes::{Jdk, MethodPattern};
use beanproof_contract::{Policy, Properties, Property};
use beanproof_explore::Settings;
use beanproof_report::{CheckDocument, Sources, VerdictName};
use messages::{Setup, Task};
use outputs::Outputs;
use selection::Selection;
use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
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
    let started = Instant::now();
    let baseline = arguments.baseline.as_deref().map(Baseline::read).transpose()?;
    let settings = arguments.settings()?;
    let (Classes { class_path, names }, sources) = arguments.load()?;
    let (catalog, refused) = Catalog::new(Arc::new(class_path.with_marks(arguments.program.stubs.clone())), &names);
    let Selection { methods, unloadable } = Selection::of(&catalog, refused, &arguments.patterns()?, arguments.shard)?;
    arguments.outputs.prepare()?;
    let test_folder = arguments.tests.as_deref().map(|root| junit::Folder::at(root, arguments.shard)).transpose()?;

    let (jobs, memory_limit) = arguments.jobs_and_memory(methods.len());
    let setup = Setup::new(&catalog, settings, memory_limit);
    let tasks: Vec<_> = methods.iter().map(Task::from).collect();
    let (mut outcomes, peak_memory_bytes) = pool::run(&setup, &tasks, jobs)?;

    let mut findings = findings::distinct(&methods, &outcomes);
    let test_files = match test_folder {
        Some(folder) => junit::write(&folder, &setup, &catalog, &methods, &mut outcomes, &findings)?,
        None => Vec::new(),
    };
    baseline.iter().for_each(|baseline| baseline.mark(&mut findings));
    let reached = coverage::Reached::by(&outcomes);
    let entries = methods.iter().zip(&outcomes).map(|(method, outcome)| outcome.entry(method, reached.of(method)));
    let missing: BTreeSet<_> = outcomes.iter().flat_map(|outcome| &outcome.missing_classes).collect();
    let document = CheckDocument {
        methods: entries.chain(unloadable).collect(),
        findings: findings.into_iter().map(|finding| finding.entry).collect(),
        coverage: reached.coverage(&catalog, &methods, &outcomes),
        missing_classes: missing.into_iter().map(|class| class.replace('/', ".")).collect(),
        test_files,
        seconds: started.elapsed().as_secs_f64(),
        peak_memory_bytes,
    };
    arguments.outputs.write(&document, &sources)?;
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
        let (mut libraries, mut sources) = (self.program.libraries()?, inputs.sources.clone());
        libraries.extend(builds.iter().flat_map(|build| build.libraries.clone()));
        for root in self.source_path.iter().chain(builds.iter().flat_map(|build| &build.sources)) {
            let files = files_below(root)?.into_iter();
            sources.extend(files.filter(|(kind, _)| *kind == FileKind::Source).map(|(_, file)| file));
        }
        let jdk = Jdk::locate(self.resources.java_home.as_deref())?;
        match Classes::load(jdk, &inputs, &libraries, Instant::now() + TIME_TO_COMPILE) {
            Ok(classes) => Ok((classes, Sources(sources))),
            Err(NotStarted::Unknown(reason)) => bail!(reason.message),
            Err(NotStarted::WrongCall(error)) => Err(error),
        }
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
