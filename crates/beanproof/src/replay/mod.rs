//! `beanproof replay`: confirms or rejects a saved violation on the confined JVM.

mod claim;
mod saved_result;

use crate::options::Resources;
use crate::program::{NotStarted, Program, ProgramOptions};
use crate::supervisor::Supervisor;
use anyhow::Context;
use beanproof_classes::Jdk;
use beanproof_contract::{Budget, ReasonCode, Report, Stats, Verdict};
use beanproof_replay::RealJvm;
use beanproof_report::ViolationEntry;
use claim::{Claim, thrown};
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

#[derive(clap::Args, Clone)]
pub struct Arguments {
    /// A result that `verify --json` or `verify --stats` wrote
    result: PathBuf,
    #[command(flatten)]
    program: ProgramOptions,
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

pub fn run(arguments: Arguments) -> anyhow::Result<i32> {
    let started = Instant::now();
    let budget = arguments.resources.budget(started);
    let work = {
        let (arguments, budget) = (arguments.clone(), budget.clone());
        move || replay(&arguments, budget)
    };
    let answer =
        Answer::from(Supervisor { started, timeout: arguments.resources.timeout, budget: &budget }.run(work)?.verdict);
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
    let claim = read_claim(&arguments.result)?;
    let (inputs, libraries) = (arguments.program.inputs()?, arguments.program.libraries()?);
    let jdk = Jdk::locate(arguments.resources.java_home.as_deref())?;
    match Program::load(jdk, &inputs, &libraries, &arguments.program, budget.deadline()) {
        Ok(Program { class_path, main_class, .. }) => {
            let mut jvm = RealJvm::for_one_replay(class_path, &main_class, budget);
            let replay = jvm.replay_inputs(None, &claim.inputs, claim.property);
            Ok(Report { verdict: claim.judge(replay), assumptions: Vec::new(), stats: Stats::default() })
        }
        Err(NotStarted::Unknown(reason)) => Ok(Report::unknown(reason)),
        Err(NotStarted::WrongCall(error)) => Err(error),
    }
}

fn read_claim(path: &Path) -> anyhow::Result<Claim> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    saved_result::parse(&bytes).with_context(|| format!("cannot replay {}", path.display()))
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
