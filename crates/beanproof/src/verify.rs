//! `beanproof verify`: from the command line to a printed verdict.

use crate::options::RunOptions;
use crate::program::{Inputs, NotStarted, Program, ProgramOptions};
use crate::property_file::{self, Requested};
use crate::saved_file;
use crate::supervisor::{self, Supervisor};
use crate::witness_files::WitnessFiles;
use beanproof_classes::Jdk;
use beanproof_contract::{Budget, Properties, Report, Verdict};
use beanproof_explore::Job;
use beanproof_report::{Document, Sources};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

#[derive(clap::Args, Clone)]
pub struct Arguments {
    #[command(flatten)]
    program: ProgramOptions,
    /// valid-assert, no-runtime-exception or an SV-COMP .prp file [default: those of the task, else both]
    #[arg(long = "property", value_name = "P", value_parser = property_file::parse_option)]
    properties: Vec<Requested>,
    #[command(flatten)]
    run: RunOptions,
    /// Print one JSON object, and nothing else, on standard output
    #[arg(long)]
    json: bool,
    /// Write the JSON object to a file
    #[arg(long, value_name = "FILE")]
    stats: Option<PathBuf>,
    #[command(flatten)]
    witnesses: WitnessFiles,
}

pub fn run(arguments: Arguments) -> anyhow::Result<i32> {
    let started = Instant::now();
    arguments.stats.as_deref().map(saved_file::ensure_empty).transpose()?;
    arguments.witnesses.prepare(arguments.program.paths())?;

    let budget = arguments.run.resources.budget(started);
    let inputs = Arc::new(OnceLock::new());
    let work = {
        let (arguments, budget, inputs) = (arguments.clone(), budget.clone(), inputs.clone());
        move || verify(&arguments, budget, &inputs)
    };
    let timeout = arguments.run.resources.timeout;
    let report = Supervisor { started, timeout, budget: &budget, shows_progress: true }.run(work)?;

    let inputs = inputs.get_or_init(Inputs::default);
    if let Verdict::Violation(violation) = &report.verdict {
        arguments.witnesses.write(violation, inputs)?;
    }
    let json = || serde_json::to_string(&Document::from(&report)).map(|object| object + "\n");
    if let Some(path) = &arguments.stats {
        saved_file::write(path, &json()?)?;
    }
    let text = || beanproof_report::render_verify(&report, &Sources(inputs.sources.clone()));
    crate::print(&if arguments.json { json()? } else { text() })?;
    Ok(match report.verdict {
        Verdict::Safe(_) => 0,
        Verdict::Violation(_) => 1,
        Verdict::Unknown(_) => 3,
    })
}

/// All the work that may take long. An error is a wrong call or set-up.
fn verify(arguments: &Arguments, budget: Arc<Budget>, gathered: &OnceLock<Inputs>) -> anyhow::Result<Report> {
    let started = Instant::now();
    let inputs = arguments.program.inputs()?;
    let inputs = gathered.get_or_init(|| inputs);
    let libraries = arguments.program.libraries()?;
    let requested = match &arguments.properties[..] {
        [] => inputs.property_files.iter().map(|file| property_file::read(file)).collect::<anyhow::Result<_>>()?,
        given => given.to_vec(),
    };
    let jdk = Jdk::locate(arguments.run.resources.java_home.as_deref())?;
    let z3 = beanproof_solve::find_z3()?;

    let (properties, unsupported) = match property_file::select(&requested) {
        (None, Some(unsupported)) => return Ok(Report::unknown(unsupported)),
        (properties, unsupported) => (properties.unwrap_or(Properties::Both), unsupported),
    };
    let program = Program::load(jdk, inputs, &libraries, &arguments.program, budget.deadline());
    let load_seconds = started.elapsed().as_secs_f64();
    let mut report = match program {
        Ok(Program { class_path, main_class, asserting_classes }) => {
            let job = Job {
                class_path,
                main_class,
                asserting_classes,
                properties,
                z3,
                jobs: arguments.run.jobs(),
                proofs_only: arguments.run.proofs_only,
                budget,
            };
            // The process is about to end, and dropping every loaded class would only delay the answer.
            beanproof_explore::verify(Box::leak(Box::new(job)))
        }
        Err(NotStarted::Unknown(reason)) => Report::unknown(reason),
        Err(NotStarted::WrongCall(error)) => return Err(error),
    };
    report.stats.seconds.insert("compile".into(), load_seconds);
    if let Some(reason) = unsupported
        && !matches!(report.verdict, Verdict::Violation(_))
    {
        supervisor::overrule(&mut report, reason);
    }
    Ok(report)
}
