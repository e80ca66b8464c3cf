//! Checks methods one after another, with one machine, solver and JVM for them all.
//!
//! A method gets two searches. The general one covers every call in every state, and alone can give `SAFE`. The real one
//! covers calls that a caller could make, and alone can give findings, coverage and tests.

mod harvest;
mod start;
mod verdict;

pub use harvest::Harvest;

use crate::checker::Checker;
use crate::evidence::Evidence;
use crate::judge::Judge;
use crate::search::{Search, Subject, Tools};
use crate::{timed, worker};
use beanproof_calls::{Branch, Call, Catalog, Entry, Plan};
use beanproof_classes::Name;
use beanproof_contract::{Budget, Location, Policy, Properties, Reason, ReasonCode, Report, Stats, Verdict, Violation};
use beanproof_solve::Solver;
use beanproof_vm::{Machine, State};
use serde::{Deserialize, Serialize};
use start::Starts;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

/// The shares of a method's time by which the first general search ends, and all searches.
const GENERAL_SHARE: f64 = 0.35;
const SEARCH_SHARE: f64 = 0.96;
/// A JVM may have to start first.
const TIME_TO_LINK: Duration = Duration::from_millis(400);
/// A general search starts over with at most this many further classes initialized.
const MOST_WANTED_CLASSES: usize = 40;

const ACCIDENTS: [&str; 2] = [
    "an exception is no finding if the code throws it on purpose: by its own throw, through a precondition helper, or as a throws clause declares",
    "a NullPointerException on a null argument is a finding only if the parameter is @Nullable",
];
const OF_EVERY_CALL: &str = "no other thread changes the arguments or fields during the call, each object comes from a \
    constructor that has returned, no array or string is longer than HotSpot allows, the JDK's static fields are as at its start, and the order of class initialization does not matter";

#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    pub properties: Properties,
    pub policy: Policy,
    pub z3: PathBuf,
    /// For each method.
    pub timeout: Duration,
    pub wants_examples: bool,
}

/// A call that ends as its author meant it to, and that a test can repeat.
#[derive(Serialize, Deserialize)]
pub struct Example {
    pub call: Call,
    /// Otherwise it throws on purpose.
    pub returns: bool,
    pub branches: BTreeSet<Branch>,
}

/// What a check has found out. Each is sent at once, so that none is lost if the check is cut off.
pub enum Discovery {
    /// The real JVM has shown it.
    Finding(Violation, Call),
    Example(Example),
    /// By one concrete call.
    Reached(BTreeSet<Branch>, Vec<Location>),
    /// Lines of the method itself.
    Unreachable(BTreeSet<u32>),
    MissingClass(Name),
}

pub struct Session {
    catalog: Rc<Catalog>,
    settings: Settings,
    budget: Arc<Budget>,
    discoveries: Sender<Discovery>,
    machine: Machine,
    checker: Checker,
    judge: Judge,
    starts: Starts,
    /// How many of the machine's classes the real JVM has accepted.
    linked: usize,
    /// What the initialization of classes has taken for granted, which later methods inherit.
    lasting_assumptions: usize,
}

impl Session {
    pub fn start(
        catalog: Rc<Catalog>,
        settings: Settings,
        budget: Arc<Budget>,
        discoveries: Sender<Discovery>,
    ) -> Result<Self, Reason> {
        let judge = Judge::start(catalog.class_path.clone(), "", budget.clone());
        let (machine, cold) =
            Machine::for_calls(catalog.clone(), settings.properties, settings.policy, Box::new(judge.clone()))?;
        let (checker, starts) = (Checker::new(Solver::new(settings.z3.clone(), budget.clone())), Starts::new(cold));
        Ok(Self {
            catalog,
            settings,
            budget,
            discoveries,
            machine,
            checker,
            judge,
            starts,
            linked: 0,
            lasting_assumptions: 0,
        })
    }

    /// Whether the JVM has refused a class. The session cannot tell which later methods need that one, so it must end.
    pub fn is_spoilt(&self) -> bool {
        self.linked < self.machine.program_classes().len()
    }

    /// The verdict counts only if no finding was sent.
    pub fn check(&mut self, method: &Entry) -> Report {
        let (started, mut stats) = (Instant::now(), Stats::default());
        self.machine.instructions = 0;
        self.machine.assumptions.truncate(self.lasting_assumptions);
        let verdict = match timed(&mut stats, "plan", |_| self.catalog.plan(method)) {
            Some(plan) => self.search(method, plan, started, &mut stats),
            None => {
                let receiver = format!("a receiver of type {}", method.class.name().replace('/', "."));
                Verdict::Unknown(vec![verdict::unbuildable(&receiver)])
            }
        };
        self.machine.take_missing_classes().for_each(|class| _ = self.discoveries.send(Discovery::MissingClass(class)));
        self.checker.account(&mut stats);
        Report { verdict, assumptions: self.assumptions(), stats }
    }

    fn search(&mut self, method: &Entry, plan: Plan, started: Instant, stats: &mut Stats) -> Verdict {
        let (budget, timeout, class) = (self.budget.clone(), self.settings.timeout, method.class.name());
        let allow = |share| budget.set_deadline(started + timeout.mul_f64(share));
        allow(SEARCH_SHARE);
        let base = timed(stats, "initialize", |_| self.starts.real(&mut self.machine, class, &budget));
        self.lasting_assumptions = self.machine.assumptions.len();

        allow(GENERAL_SHARE);
        let mut general = self.prove(method, stats);
        let was_cut_off = budget.check().is_err();
        let mut possible = general.is_covering().then(|| self.machine.possible_branches());

        allow(SEARCH_SHARE);
        let mut real = Evidence::default();
        let start = match self.machine.start_of(&plan, &base) {
            Ok(start) => start,
            Err(reason) => return Verdict::Unknown(vec![reason]),
        };
        let mut harvest = Harvest::new(self, plan, &start, possible.clone());
        self.run(Subject::Calls(&mut harvest), possible.is_none(), start, &mut real, stats);
        let has_time = budget.remaining() > timeout.mul_f64(GENERAL_SHARE);
        if possible.is_none() && was_cut_off && has_time && !harvest.has_findings() {
            general = self.prove(method, stats);
            possible = general.is_covering().then(|| self.machine.possible_branches());
        }
        if possible.is_some() && harvest.has_findings() {
            stats.execution_errors.push(Reason::new(ReasonCode::InternalError, "a finding contradicts a proof"));
        }

        budget.set_deadline((started + timeout).max(Instant::now() + TIME_TO_LINK));
        let linking = timed(stats, "link", |_| self.link());
        (general.linking, real.linking) = (Some(linking.clone()), Some(linking));
        let verdict = verdict::conclude(general, real, &harvest.plan);
        if let Some(possible) = possible.filter(|_| matches!(verdict, Verdict::Safe(_)) && !harvest.has_findings()) {
            _ = self.discoveries.send(Discovery::Unreachable(method.unreachable_lines(&possible)));
        }
        verdict
    }

    /// Tries the general plans in turn.
    fn prove(&mut self, method: &Entry, stats: &mut Stats) -> Evidence {
        let mut evidence = Evidence::default();
        let mut base = self.starts.general(&mut self.machine, method.class.name(), &self.budget);
        for plan in self.catalog.general_plans(method) {
            for _ in 0..=MOST_WANTED_CLASSES {
                evidence = Evidence::default();
                let start = base.clone().and_then(|base| Ok((self.machine.start_of(&plan, &base)?, base)));
                let Ok((start, exposed)) = start.map_err(|reason| evidence.block(reason)) else { return evidence };
                self.run(Subject::AnyCall, true, start, &mut evidence, stats);
                let Some(class) = self.machine.wanted_class().cloned().filter(|_| !evidence.is_covering()) else {
                    break;
                };
                base = timed(stats, "initialize", |_| self.machine.exposed_with(&exposed, &class, &self.budget));
            }
            if !evidence.samples.is_empty() {
                let message =
                    "the JDK's code may meet a null that the caller did not pass, which no real JVM has confirmed";
                evidence.block(Reason::new(ReasonCode::Unconfirmed, message));
            }
            if evidence.is_covering() || self.budget.check().is_err() {
                break;
            }
        }
        evidence
    }

    fn run<'a>(
        &'a mut self,
        subject: Subject<'a>,
        proves: bool,
        start: State,
        evidence: &'a mut Evidence,
        stats: &mut Stats,
    ) {
        let is_real = matches!(subject, Subject::Calls(_));
        let plan = worker::Plan { lists_paths: true, proves, signals: &worker::Signals::new(is_real), seed: 0 };
        let tools =
            Tools { budget: &self.budget, machine: &mut self.machine, checker: &mut self.checker, judge: &self.judge };
        // The session has the classes linked once the searches are over.
        evidence.linking = Some(Ok(()));
        timed(stats, if is_real { "search" } else { "general" }, |stats| {
            Search::new(tools, subject, plan, evidence, stats, start).run(None)
        });
        evidence.linking = None;
    }

    fn link(&mut self) -> Result<(), Reason> {
        let classes = self.machine.program_classes();
        if self.linked < classes.len() {
            self.judge.link(&classes[self.linked..])?;
            self.linked = classes.len();
        }
        Ok(())
    }

    fn assumptions(&self) -> Vec<String> {
        let class_path = &self.catalog.class_path;
        let policy = ACCIDENTS.into_iter().filter(|_| self.settings.policy == Policy::Accidents);
        let fixed = policy.chain([OF_EVERY_CALL]).chain(self.machine.assumptions.iter().copied()).map(str::to_owned);
        crate::assumptions_of(class_path).into_iter().chain(fixed).collect()
    }
}
