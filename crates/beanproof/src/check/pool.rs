//! Hands the methods to worker processes, replaces a worker that ends, and shows the progress.

use super::messages::{Outcome, Setup, Task, receive, send};
use super::worker::WORKER_COMMAND;
use crate::{process_tree, scratch};
use anyhow::Context;
use beanproof_contract::{Reason, ReasonCode, Report};
use beanproof_report::VerdictName;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{self, BufReader};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(100);
const QUIET_START: Duration = Duration::from_secs(1);

struct Worker {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

/// Hands each outcome to `keep` with its task's position, and gives the most memory that all processes held together.
pub fn run(
    setup: &Setup,
    tasks: &[Task],
    jobs: usize,
    mut keep: impl FnMut(usize, Outcome) -> anyhow::Result<()>,
) -> anyhow::Result<u64> {
    let (next, (sender, results)) = (AtomicUsize::new(0), mpsc::channel());
    let progress = ProgressBar::with_draw_target(Some(tasks.len() as u64), ProgressDrawTarget::hidden())
        .with_style(ProgressStyle::with_template("{bar:24} {pos}/{len} methods, {prefix}, {elapsed} {wide_msg}")?);
    let mut peak = 0;
    thread::scope(|scope| {
        let feed = |sender| scope.spawn(|| keep_busy(setup, tasks, &next, sender));
        let threads: Vec<_> = std::iter::repeat_n(sender, jobs).map(feed).collect();
        let (mut failing, mut safe, mut is_shown) = (0, 0, false);
        loop {
            match results.recv_timeout(TICK) {
                Ok((index, outcome)) => {
                    failing += usize::from(outcome.result.verdict == VerdictName::Violation);
                    safe += usize::from(outcome.result.verdict == VerdictName::Safe);
                    keep(index, outcome).inspect_err(|_| next.store(tasks.len(), Relaxed))?;
                    progress.inc(1);
                }
                Err(RecvTimeoutError::Timeout) => peak = process_tree::memory().total().max(peak),
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if !is_shown && progress.elapsed() > QUIET_START {
                progress.set_draw_target(ProgressDrawTarget::stderr());
                is_shown = true;
            }
            let latest = tasks[..next.load(Relaxed).min(tasks.len())].last();
            progress.set_prefix(format!("{failing} failing, {safe} safe"));
            progress.set_message(latest.map(|task| task.id.replace(char::is_control, " ")).unwrap_or_default());
        }
        progress.finish_and_clear();
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;
    Ok(peak)
}

fn keep_busy(
    setup: &Setup,
    tasks: &[Task],
    next: &AtomicUsize,
    results: Sender<(usize, Outcome)>,
) -> anyhow::Result<()> {
    let mut idle = None;
    loop {
        let index = next.fetch_add(1, Relaxed);
        let Some(task) = tasks.get(index) else { return Ok(()) };
        let mut worker = idle.take().map_or_else(|| Worker::start(setup), Ok).context("cannot start a worker")?;
        let outcome = worker.check(task).unwrap_or_else(|cause| worker.loss(cause));
        idle = (!outcome.is_last).then_some(worker);
        _ = results.send((index, outcome));
    }
}

impl Worker {
    fn start(setup: &Setup) -> io::Result<Self> {
        // This path still works after an upgrade has replaced the file.
        let mut command = Command::new("/proc/self/exe");
        command.arg(WORKER_COMMAND).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = process_tree::tie_to_this_thread(scratch::share_with(&mut command)).spawn()?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let mut worker = Self { process, input, output: BufReader::new(output) };
        send(&mut worker.input, setup).map(|()| worker)
    }

    fn check(&mut self, task: &Task) -> io::Result<Outcome> {
        send(&mut self.input, task)?;
        receive(&mut self.output)
    }

    fn loss(&mut self, cause: io::Error) -> Outcome {
        process_tree::stop_if_ending_soon();
        process_tree::kill_tree(self.process.id());
        let status = self.process.wait().map_or_else(|error| error.to_string(), |status| status.to_string());
        let message = format!("the process that checked it gave no answer ({cause}), and ended with {status}");
        Outcome { is_last: true, ..Outcome::new(&Report::unknown(Reason::new(ReasonCode::InternalError, message))) }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // The id of a process that has been waited for may be another's by now.
        if matches!(self.process.try_wait(), Ok(None)) {
            process_tree::kill_tree(self.process.id());
            _ = self.process.wait();
        }
    }
}
