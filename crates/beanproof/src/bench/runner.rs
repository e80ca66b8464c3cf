//! Does one run in a process of its own, and makes its record.

use super::results::{Record, VERSION};
use super::suite::Run;
use crate::options::RunOptions;
use crate::{process_tree, scratch};
use anyhow::Context;
use beanproof_classes::Jdk;
use beanproof_contract::{Reason, ReasonCode};
use beanproof_report::{Document, InputEntry, VerdictName, abridge};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{io, thread};

/// How long past its time limit a run may take before it counts as hung.
const PATIENCE: Duration = Duration::from_secs(5);
const MESSAGE_CHARACTERS: usize = 400;
const INPUT_CHARACTERS: usize = 200;
const KEPT_INPUTS: usize = 50;

pub struct Runner<'a> {
    z3: PathBuf,
    options: &'a RunOptions,
    witnesses: Option<&'a Path>,
}

impl<'a> Runner<'a> {
    /// Fails without a JDK or a solver, where every run would be recorded as a crash.
    pub fn new(options: &'a RunOptions, witnesses: Option<&'a Path>) -> anyhow::Result<Self> {
        Jdk::locate(options.resources.java_home.as_deref())?;
        Ok(Self { z3: beanproof_solve::find_z3()?, options, witnesses })
    }

    /// Fails only if the process cannot be started.
    pub fn run(&self, run: &Run) -> anyhow::Result<Record> {
        let started = Instant::now();
        let output = self.execute(run).context("cannot start a run")?;
        let wall = started.elapsed();
        process_tree::stop_if_ending();
        let mut record = Record {
            version: VERSION,
            task: run.task.clone(),
            property: run.property,
            expected: run.expected,
            verdict: VerdictName::Unknown,
            timeout: self.options.resources.timeout.as_secs_f64(),
            wall_seconds: rounded(wall.as_secs_f64()),
            phase_seconds: Default::default(),
            peak_memory_bytes: 0,
            paths: 0,
            reason: None,
            inputs: None,
            crash: None,
            planned_runs: None,
        };
        match serde_json::from_slice(&output.stdout) {
            Ok(document) => fill(&mut record, document, &run.root),
            Err(_) if wall >= self.options.resources.timeout + PATIENCE => {
                record.crash = Some("hung past its time limit".into())
            }
            Err(_) => {
                let message = format!("{}: {}", output.status, String::from_utf8_lossy(&output.stderr).trim());
                record.crash = Some(portable(&message, &run.root));
            }
        }
        if record.crash.is_some() {
            process_tree::stop_if_ending_soon();
        }
        Ok(record)
    }

    fn execute(&self, run: &Run) -> io::Result<Output> {
        // This very binary, even if a build replaces its file in the middle of a benchmark.
        let mut command = Command::new("/proc/self/exe");
        command.arg0("beanproof").env("BEANPROOF_Z3", &self.z3);
        command.args(["verify", "--json", "--property", run.property.name()]);
        command.args(self.options.to_arguments()).arg(&run.file);
        if let Some(folder) = self.witnesses {
            let stem = folder.join(format!("{}.{}", run.task, run.property.name()));
            std::fs::create_dir_all(stem.parent().unwrap_or(folder))?;
            for extension in ["graphml", "yml"] {
                command.arg("--witness").arg(stem.with_added_extension(extension));
            }
        }
        // In a group of its own, a run does not get Ctrl-C before `bench` does, which would look like a crash.
        command.process_group(0).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let child = process_tree::tie_to_this_thread(scratch::share_with(&mut command)).spawn()?;
        let id = child.id();
        let (sender, finished) = mpsc::channel();
        thread::spawn(move || sender.send(child.wait_with_output()));
        finished.recv_timeout(self.options.resources.timeout + PATIENCE).unwrap_or_else(|_| {
            process_tree::kill_tree(id);
            finished.recv().map_err(io::Error::other)?
        })
    }
}

fn fill(record: &mut Record, document: Document, root: &Path) {
    let Document { verdict, violation, reasons, stats, .. } = document;
    let mut reasons = reasons.into_iter().map(|entry| entry.reason);
    let mut faults = reasons.clone().chain(stats.execution_errors);
    let fault = faults.find(|reason| reason.code == ReasonCode::InternalError);
    record.verdict = verdict;
    record.phase_seconds = stats.seconds.into_iter().map(|(phase, seconds)| (phase, rounded(seconds))).collect();
    record.peak_memory_bytes = stats.peak_memory_bytes;
    record.paths = stats.paths;
    record.reason = reasons.next().map(|reason| Reason { message: portable(&reason.message, root), ..reason });
    record.inputs = violation.map(|violation| abridged(&violation.inputs));
    record.crash = fault.map(|reason| portable(&reason.message, root));
}

fn rounded(seconds: f64) -> f64 {
    (seconds * 1e4).round() / 1e4
}

fn abridged(inputs: &[InputEntry]) -> Vec<String> {
    let kept = inputs.iter().take(KEPT_INPUTS).map(|input| abridge(&input.java, INPUT_CHARACTERS));
    kept.chain((inputs.len() > KEPT_INPUTS).then(|| format!("... ({} inputs)", inputs.len()))).collect()
}

/// A short message without this machine's paths: those in the benchmark become relative, and others keep their last
/// name only.
fn portable(message: &str, root: &Path) -> String {
    let relative = match root.parent() {
        Some(_) => message.replace(&format!("{}/", root.display()), ""),
        None => message.to_owned(),
    };
    let shorten = |word: &str| match word.rsplit_once('/') {
        Some((folder, name)) if word.starts_with('/') && folder.contains(char::is_alphanumeric) => {
            format!(".../{name}")
        }
        _ => word.to_owned(),
    };
    let words = relative.split_inclusive(|c: char| c.is_whitespace() || "\"'`([=:,".contains(c));
    abridge(&words.map(shorten).collect::<String>(), MESSAGE_CHARACTERS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_lose_the_paths_of_the_machine() {
        let message = "/my tasks/a/Main.java:3: 1 / 0 in java/lang/Math (file:/home/me/.cache/x/A.class) // b";
        let expected = "a/Main.java:3: 1 / 0 in java/lang/Math (file:.../A.class) // b";
        assert_eq!(portable(message, Path::new("/my tasks")), expected);
    }
}
