//! Runs a command's work on a thread of its own, and answers for it if it overruns its limits or panics.

mod memory;

use crate::process_tree;
use beanproof_contract::{Budget, Exhausted, Reason, ReasonCode, Report, Verdict};
use indicatif::{HumanBytes, ProgressBar};
use memory::MemoryGuard;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

/// How long the work has to give its own, fuller answer once a limit is spent.
const GRACE: Duration = Duration::from_millis(600);
const QUIET_START: Duration = Duration::from_secs(1);
/// Memory is sampled often at first, since a short run's JVM lives for a few hundredths of a second.
const SHORTEST_TICK: Duration = Duration::from_millis(15);
const LONGEST_TICK: Duration = Duration::from_millis(100);
const STACK_BYTES: usize = 16 << 20;

static FIRST_PANIC: OnceLock<String> = OnceLock::new();

pub struct Supervisor<'a> {
    pub started: Instant,
    pub timeout: Duration,
    pub budget: &'a Budget,
    pub shows_progress: bool,
}

impl Supervisor<'_> {
    /// Returns as soon as `work` does. The thread may still be running then, so the caller must end the process.
    pub fn run(&self, work: impl FnOnce() -> anyhow::Result<Report> + Send + 'static) -> anyhow::Result<Report> {
        let (sender, answer) = mpsc::channel();
        spawn(move || drop(sender.send(work())))?;
        self.wait(&answer)
    }

    /// Guards the work of a thread from [`spawn`] until it answers.
    pub fn wait(&self, answer: &Receiver<anyhow::Result<Report>>) -> anyhow::Result<Report> {
        let mut progress = None;
        let mut memory = MemoryGuard::new(self.budget);
        let mut last_moment = self.started + self.timeout + GRACE;
        let outcome = loop {
            let tick = (self.started.elapsed() / 4).clamp(SHORTEST_TICK, LONGEST_TICK).min(memory.pause());
            match answer.recv_timeout(tick.min(last_moment.saturating_duration_since(Instant::now()))) {
                Ok(outcome) => break outcome,
                Err(RecvTimeoutError::Disconnected) => break Ok(self.unfinished(panic_reason())),
                Err(RecvTimeoutError::Timeout) if Instant::now() >= last_moment => {
                    break Ok(self.unfinished(self.budget.check().err().unwrap_or(Exhausted::Time).into()));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            memory.sample();
            if memory.is_past_limit() {
                break Ok(self.unfinished(Exhausted::Memory.into()));
            }
            if self.budget.check() == Err(Exhausted::Memory) {
                last_moment = last_moment.min(Instant::now() + GRACE);
            }
            if self.shows_progress && self.started.elapsed() >= QUIET_START {
                self.draw(progress.get_or_insert_with(ProgressBar::new_spinner), memory.resident);
            }
        };
        if let Some(progress) = progress {
            progress.finish_and_clear();
        }
        process_tree::stop_if_ending();
        memory.peak = memory.peak.max(process_tree::own_peak_bytes());
        match outcome {
            // A compiler that was killed looks like a broken one.
            Err(_) if memory.has_killed => Ok(self.conclude(self.unfinished(Exhausted::Memory.into()), &memory)),
            outcome => outcome.map(|report| self.conclude(report, &memory)),
        }
    }

    fn unfinished(&self, reason: Reason) -> Report {
        let mut report = Report::unknown(reason);
        report.stats.paths = self.budget.finished_paths.load(Relaxed);
        report
    }

    fn conclude(&self, mut report: Report, memory: &MemoryGuard) -> Report {
        // The real JVM vouches for a violation, whatever else went wrong.
        if FIRST_PANIC.get().is_some() && !matches!(report.verdict, Verdict::Violation(_)) {
            overrule(&mut report, panic_reason());
        }
        let was_hindered = memory.has_killed || self.budget.check() == Err(Exhausted::Memory);
        if memory.is_past_limit() || was_hindered && matches!(report.verdict, Verdict::Unknown(_)) {
            let message = format!("the memory limit of {} ran out", HumanBytes(self.budget.memory_limit()));
            overrule(&mut report, Reason::new(ReasonCode::MemoryLimit, message));
        }
        report.stats.peak_memory_bytes = memory.peak;
        report.stats.seconds.insert("total".into(), self.started.elapsed().as_secs_f64());
        report
    }

    fn draw(&self, progress: &ProgressBar, resident: u64) {
        progress.set_message(format!(
            "{} of {:.0} s, {} paths done, {} open, {}",
            self.started.elapsed().as_secs(),
            self.timeout.as_secs_f64(),
            self.budget.finished_paths.load(Relaxed),
            self.budget.open_paths.load(Relaxed),
            HumanBytes(resident),
        ));
        progress.tick();
    }
}

/// Starts the one thread that does a process's work.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    record_panics();
    thread::Builder::new().name("work".into()).stack_size(STACK_BYTES).spawn(work).map(drop)
}

/// Makes the verdict `UNKNOWN`, with `reason` first.
pub fn overrule(report: &mut Report, reason: Reason) {
    let mut reasons = match std::mem::replace(&mut report.verdict, Verdict::Unknown(Vec::new())) {
        Verdict::Unknown(reasons) => reasons,
        Verdict::Safe(_) | Verdict::Violation(_) => Vec::new(),
    };
    // An earlier reason of this code may know the place.
    let first = match reasons.iter().position(|earlier| earlier.code == reason.code) {
        Some(index) => Reason { message: reason.message, ..reasons.remove(index) },
        None => reason,
    };
    reasons.insert(0, first);
    report.verdict = Verdict::Unknown(reasons);
}

/// A panic on any thread becomes part of the answer. It is printed only for someone who asked for a backtrace.
fn record_panics() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        FIRST_PANIC.get_or_init(|| panic.to_string().replace('\n', " "));
        if std::env::var_os("RUST_BACKTRACE").is_some_and(|setting| setting != "0") {
            print(panic);
        }
    }));
}

fn panic_reason() -> Reason {
    Reason::new(
        ReasonCode::InternalError,
        format!("beanproof {}", FIRST_PANIC.get().map_or("panicked", String::as_str)),
    )
}
