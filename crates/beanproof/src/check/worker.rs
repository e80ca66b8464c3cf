//! A process that checks one method after another. It ends when it is no longer fit, and the pool starts another.
//!
//! A process can be cut off in any state and gives all its memory back, which a thread cannot.

use super::findings;
use super::messages::{Outcome, Setup, Task, receive, send};
use crate::supervisor::{self, Supervisor};
use anyhow::Context;
use beanproof_calls::{Catalog, Entry};
use beanproof_contract::{Budget, Report, Verdict};
use beanproof_explore::{Discovery, Session};
use beanproof_report::VerdictName;
use std::io;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

pub const WORKER_COMMAND: &str = "check-worker";

/// For the questions that the JVM gets before the first method.
const TIME_TO_START: Duration = Duration::from_secs(60);
/// A worker that holds more than this share of its memory limit between two methods ends.
const WORN_SHARE: f64 = 0.35;

/// The ends of the channels that the working thread holds.
struct Desk {
    tasks: Receiver<Task>,
    answers: Sender<anyhow::Result<Report>>,
    discoveries: Sender<Discovery>,
    /// Whether the thread waits for a task that it is fit for.
    is_free: Arc<AtomicBool>,
}

pub fn serve() -> anyhow::Result<i32> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let setup: Setup = receive(&mut input).context("this command is for `check` to call")?;
    let budget = Arc::new(Budget::until(Instant::now() + TIME_TO_START).with_memory_limit(setup.memory_limit));
    let (tasks, answers, discoveries) = (mpsc::sync_channel(0), mpsc::channel(), mpsc::channel());
    let is_free = Arc::new(AtomicBool::new(false));
    let desk = Desk { tasks: tasks.1, answers: answers.0, discoveries: discoveries.0, is_free: is_free.clone() };
    let (timeout, own_budget) = (setup.settings.timeout, budget.clone());
    supervisor::spawn(move || desk.work(setup, own_budget).unwrap_or_else(|error| _ = desk.answers.send(Err(error))))?;

    while let Ok(task) = receive::<Task>(&mut input) {
        // This waits until the thread has started. If it has failed to, its answer says why.
        _ = tasks.0.send(task);
        let started = Instant::now();
        let report = Supervisor { started, timeout, budget: &budget, shows_progress: false }.wait(&answers.1)?;
        let is_fit = is_free.swap(false, SeqCst) && !is_worn(&budget);
        let outcome = Outcome { is_last: !is_fit, ..gather(&report, discoveries.1.try_iter()) };
        if send(&mut output, &outcome).is_err() || !is_fit {
            break;
        }
    }
    Ok(0)
}

fn is_worn(budget: &Budget) -> bool {
    let resident = crate::process_tree::memory().total();
    budget.memory_pressure() > 0 || resident as f64 > budget.memory_limit() as f64 * WORN_SHARE
}

impl Desk {
    fn work(&self, setup: Setup, budget: Arc<Budget>) -> anyhow::Result<()> {
        let stubs =
            setup.stubs.iter().map(|stub| stub.parse()).collect::<Result<_, _>>().map_err(anyhow::Error::msg)?;
        let (catalog, _) = Catalog::new(Arc::new(setup.open_class_path()?.with_marks(stubs)), &setup.classes);
        let catalog = Rc::new(catalog);
        let mut session = Session::start(catalog.clone(), setup.settings, budget, self.discoveries.clone());
        for task in &self.tasks {
            let class = catalog.class(&task.class).filter(|class| task.method < class.file.methods.len());
            let method = class.map(|class| Entry { class, index: task.method }).filter(|method| method.id() == task.id);
            let method = method.with_context(|| format!("the class file of {} has changed", task.id))?;
            let report = match &mut session {
                Ok(session) => session.check(&method),
                Err(reason) => Report::unknown(reason.clone()),
            };
            self.is_free.store(!session.as_ref().is_ok_and(Session::is_spoilt), SeqCst);
            _ = self.answers.send(Ok(report));
        }
        Ok(())
    }
}

fn gather(report: &Report, discoveries: impl Iterator<Item = Discovery>) -> Outcome {
    let mut outcome = Outcome::new(report);
    let mut found = Vec::new();
    for discovery in discoveries {
        match discovery {
            Discovery::Finding(violation, call) => found.push((violation, call)),
            Discovery::Example(example) => outcome.examples.push(example),
            Discovery::Reached(branches, lines) => {
                outcome.branches.extend(branches);
                outcome.lines.extend(lines);
            }
            Discovery::Unreachable(lines) => outcome.unreachable_lines = lines,
            Discovery::MissingClass(class) => _ = outcome.missing_classes.insert(class),
        }
    }
    found.sort_by_key(|(violation, _)| findings::rank(violation));
    outcome.findings = found.iter().map(|(violation, call)| (findings::entry(violation, call), call.clone())).collect();
    if let Some((violation, _)) = found.into_iter().next() {
        outcome.result = (&Report { verdict: Verdict::Violation(violation), ..report.clone() }).into();
        outcome.result.violation = outcome.findings.first().map(|(entry, _)| entry.clone());
    }
    if outcome.result.verdict != VerdictName::Safe {
        outcome.unreachable_lines.clear();
    }
    outcome
}
