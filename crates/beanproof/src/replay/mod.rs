//! `beanproof replay`: confirms or rejects a witness or a saved violation on the confined JVM.

mod claim;
mod debugger;
mod saved_result;

use crate::options::{LONGEST_TIME, Resources};
use crate::program::{NotStarted, Program, ProgramOptions};
use crate::property_file;
use crate::supervisor::Supervisor;
use beanproof_classes::Jdk;
use beanproof_contract::{Budget, Property, ReasonCode, Report, Stats, Verdict};
use beanproof_replay::RealJvm;
use beanproof_report::{Sources, ViolationEntry};
use claim::{Claim, thrown};
use serde::Serialize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

#[derive(clap::Args, Clone)]
pub struct Arguments {
    /// A witness (.graphml or .yml), or a result that `verify --json` or `verify --stats` wrote
    witness: PathBuf,
    #[command(flatten)]
    program: ProgramOptions,
    /// valid-assert, no-runtime-exception or an SV-COMP .prp file [default: that of the witness]
    #[arg(long, value_name = "P", value_parser = property_file::parse_supported)]
    property: Option<Property>,
    /// Wait for a Java debugger on 127.0.0.1, with no time limit [default port: 5005]
    #[arg(long, value_name = "PORT", num_args = 0..=1, require_equals = true, default_missing_value = "5005")]
    #[arg(conflicts_with = "timeout")]
    debug: Option<u16>,
    #[command(flatten)]
    resources: Resources,
    /// Print one JSON object, and nothing else, on standard output
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Answer {
    outcome: Outcome,
    message: String,
    /// As this replay showed it.
    violation: Option<ViolationEntry>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Confirmed,
    Rejected,
    Unknown,
}

pub fn run(mut arguments: Arguments) -> anyhow::Result<i32> {
    if arguments.debug.is_some() {
        arguments.resources.timeout = LONGEST_TIME;
    }
    let started = Instant::now();
    let budget = arguments.resources.budget(started);
    let work = {
        let (arguments, budget) = (arguments.clone(), budget.clone());
        move || replay(&arguments, budget)
    };
    let (timeout, shows_progress) = (arguments.resources.timeout, arguments.debug.is_none());
    let answer = Answer::from(Supervisor { started, timeout, budget: &budget, shows_progress }.run(work)?.verdict);
    let (word, status) = match answer.outcome {
        Outcome::Confirmed => ("CONFIRMED", 0),
        Outcome::Rejected => ("REJECTED", 1),
        Outcome::Unknown => ("UNKNOWN", 3),
    };
    // Names in a class file may hold any character.
    let message = answer.message.replace(|letter: char| letter.is_control() && letter != '\n', " ");
    let text = if arguments.json { serde_json::to_string(&answer)? } else { format!("{word}: {message}") };
    crate::print(&(text + "\n"))?;
    Ok(status)
}

/// All the work that may take long. An error is a wrong call or set-up.
fn replay(arguments: &Arguments, budget: Arc<Budget>) -> anyhow::Result<Report> {
    let (inputs, libraries) = (arguments.program.inputs()?, arguments.program.libraries()?);
    let mut claim = Claim::read(&arguments.witness, &Sources(inputs.sources.clone()))?;
    claim.property = arguments.property.unwrap_or(claim.property);
    let jdk = Jdk::locate(arguments.resources.java_home.as_deref())?;
    match Program::load(jdk, &inputs, &libraries, &arguments.program, budget.deadline()) {
        Ok(Program { class_path, main_class, .. }) => {
            let mut jvm = RealJvm::for_one_replay(class_path, &main_class, budget);
            if let Some(port) = arguments.debug {
                jvm.attach(debugger::accept(port)?);
            }
            let replay = jvm.replay_inputs(None, &claim.inputs, claim.property);
            Ok(Report { verdict: claim.judge(replay), assumptions: Vec::new(), stats: Stats::default() })
        }
        Err(NotStarted::Unknown(reason)) => Ok(Report::unknown(reason)),
        Err(NotStarted::WrongCall(error)) => Err(error),
    }
}

impl From<Verdict> for Answer {
    fn from(verdict: Verdict) -> Self {
        let reason = match &verdict {
            Verdict::Violation(violation) => {
                let failure = thrown(&violation.exception, violation.location.as_ref());
                let message = format!("{} fails on a real JVM, with {failure}", violation.property.name());
                return Self { outcome: Outcome::Confirmed, message, violation: Some(violation.into()) };
            }
            Verdict::Unknown(reasons) => reasons.first(),
            Verdict::Safe(_) => None,
        };
        let is_refuted = reason.is_some_and(|reason| reason.code == ReasonCode::Divergence);
        Self {
            outcome: if is_refuted { Outcome::Rejected } else { Outcome::Unknown },
            message: reason.map(|reason| reason.message.trim_end().into()).unwrap_or_default(),
            violation: None,
        }
    }
}
