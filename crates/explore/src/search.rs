//! The main loop: it gives turns to states and to leads until there is a violation, nothing is left, or the budget ends.
//!
//! A path whose feasibility the solver cannot decide cheaply is followed anyway. If it ends well, the question never
//! mattered. Only a lead is worth the solver's full effort.

mod optional;
mod settle;
mod share;
mod shed;

use crate::check::Harvest;
use crate::checker::Checker;
use crate::evidence::Evidence;
use crate::frontier::Frontier;
use crate::judge::Judge;
use crate::leads::{Lead, Leads};
use crate::prove::Prover;
use crate::timed;
use crate::trials::Trials;
use crate::worker::{CallForHelp, Plan};
use beanproof_contract::{Budget, Location, Reason, ReasonCode, Stats};
use beanproof_lang::JavaValue;
use beanproof_solve::Answer;
use beanproof_term::Model;
use beanproof_vm::{Event, Failure, Machine, State};
use rustc_hash::FxHashSet;
use share::Activity;
use shed::Room;
use std::sync::atomic::Ordering::Relaxed;

const TURN: u32 = 20_000;
const FORK_WORK: u64 = 1_000;

/// Trials start once the paths have had this much work, which is more than most programs need, and proofs at half of it.
const HEAD_START: u64 = 4_000_000;

/// After this much work, about a third of a second, assistants are worth their start.
const LONG_RUN: u64 = 30_000_000;

/// What a search is about.
pub enum Subject<'a> {
    /// It ends at the first violation.
    Program,
    /// Every call of a method in every state. A failure may be one that no caller can cause, so it only rules out `SAFE`.
    AnyCall,
    /// Calls that a caller could make. It goes on after a failure, for as long as it finds something new.
    Calls(&'a mut Harvest),
}

/// What outlasts a search.
pub struct Tools<'a> {
    pub budget: &'a Budget,
    pub machine: &'a mut Machine,
    pub checker: &'a mut Checker,
    pub judge: &'a Judge,
}

pub struct Search<'a> {
    budget: &'a Budget,
    subject: Subject<'a>,
    plan: Plan<'a>,
    machine: &'a mut Machine,
    judge: &'a Judge,
    evidence: &'a mut Evidence,
    stats: &'a mut Stats,
    checker: &'a mut Checker,
    frontier: Frontier,
    leads: Leads,
    room: Room,
    start: State,
    trials: Trials,
    prover: Prover,
    optional: Frontier,
    optional_turns: u64,
    /// How much more work the optional states have had than the trials.
    optional_lead: i64,
    /// The work outside the machine.
    work: u64,
    /// The work that each [`Activity`] has had.
    shares: [u64; 4],
    /// Whether an assistant has taken over the proofs.
    is_assisted: bool,
    /// The last lead that the solver left open, which explains a time-out.
    undecided: Option<Reason>,
    /// The places for which a failed proof has had its one replay.
    hunches: FxHashSet<Option<Location>>,
}

impl<'a> Search<'a> {
    pub fn new(
        Tools { budget, machine, checker, judge }: Tools<'a>,
        subject: Subject<'a>,
        plan: Plan<'a>,
        evidence: &'a mut Evidence,
        stats: &'a mut Stats,
        start: State,
    ) -> Self {
        (machine.work, checker.work) = (0, 0);
        Self {
            budget,
            subject,
            plan,
            machine,
            judge,
            evidence,
            stats,
            checker,
            prover: Prover::new(),
            frontier: Frontier::default(),
            leads: Leads::default(),
            room: Room::AMPLE,
            work: 0,
            shares: [0, 0, HEAD_START / 2, HEAD_START],
            is_assisted: false,
            trials: Trials::new(start.clone(), plan.seed),
            optional: Frontier::default(),
            optional_turns: 0,
            optional_lead: 0,
            start,
            undecided: None,
            hunches: FxHashSet::default(),
        }
    }

    pub fn run(mut self, mut call_for_help: Option<CallForHelp>) {
        self.frontier.add_unfinished(self.start.clone());
        while !self.is_over() {
            let is_listed = self.frontier.len() == 0 && self.leads.is_empty();
            self.evidence.covered = is_listed && self.plan.lists_paths;
            let Some(activity) = self.neediest(is_listed) else { break };
            if let Err(resource) = self.budget.check() {
                self.give_up(resource.into());
                break;
            }
            // A long search is wasted on a program that does not start.
            if self.evidence.linking.is_none() && self.total_work() > HEAD_START {
                let linking = self.evidence.linking.insert(timed(self.stats, "link", |_| self.judge.link(&[])));
                if linking.as_ref().is_err_and(|reason| reason.code == ReasonCode::NoTrace) {
                    break;
                }
            }
            if let Some(call) = call_for_help.take_if(|_| self.total_work() > LONG_RUN) {
                self.is_assisted = call();
                self.plan.proves &= !self.is_assisted;
            }
            self.work_on(activity);
            self.shed_load();
            if self.plan.lists_paths {
                self.budget.finished_paths.store(self.stats.paths, Relaxed);
                self.budget.open_paths.store(self.frontier.len() as u64, Relaxed);
            }
        }
        if self.evidence.proof.is_none()
            && (self.evidence.is_blocked() && self.evidence.is_provable() || !self.plan.lists_paths)
        {
            let plain = (!self.plan.lists_paths).then(|| Reason::new(ReasonCode::NoProof, "no proof was found"));
            self.prover.obstacle.take().or(plain).into_iter().for_each(|reason| self.evidence.block(reason));
        }
        self.stats.instructions = self.machine.instructions;
        self.stats.stack_overflow_traces = self.machine.overflows;
        // Freeing a large search takes longer than the user should wait for an answer that is already known.
        if self.frontier.len() > 0 && self.budget.check().is_err() && matches!(self.subject, Subject::Program) {
            std::mem::forget((self.frontier, self.optional));
        }
    }

    fn is_over(&self) -> bool {
        let evidence = &self.evidence;
        match &self.subject {
            Subject::Program => evidence.violation.is_some() || evidence.is_proved(),
            Subject::AnyCall => {
                let is_hopeless = evidence.is_blocked() && evidence.proof.is_none() && !self.wants_proof();
                evidence.is_proved() || is_hopeless || !evidence.is_provable() || self.machine.wanted_class().is_some()
            }
            Subject::Calls(harvest) => harvest.is_over(evidence.is_proved()),
        }
    }

    /// Takes an execution that ended well.
    fn gather(&mut self, finished: &mut State) {
        if let Subject::Calls(harvest) = &mut self.subject
            && finished.is_novel()
            && (0..2).any(|effort| self.checker.check(&mut finished.path, effort) == Answer::Sat)
            && let Some(inputs) = values(finished, finished.path.latest_model())
        {
            timed(self.stats, "coverage", |_| harvest.consider(self.machine, inputs));
        }
    }

    fn total_work(&self) -> u64 {
        self.work + self.machine.work + self.checker.work
    }

    fn attempt_proof(&mut self) {
        self.evidence.proof = timed(self.stats, "proofs", |_| {
            self.prover.take_turn(self.machine, self.checker, self.budget, &self.start)
        });
        self.plan.signals.is_proving.store(self.wants_proof(), Relaxed);
        let share = &mut self.shares[Activity::Proofs as usize];
        *share = self.prover.patience().max(*share);
        if let Some((failure, state)) =
            self.prover.counterexample.take().filter(|_| self.plan.signals.runs_trials.load(Relaxed))
        {
            self.suggest_trial(&state);
            self.follow_hunch(&failure, &state);
        }
    }

    fn wants_proof(&self) -> bool {
        let has_failed = matches!(&self.subject, Subject::Calls(harvest) if harvest.has_findings());
        self.plan.proves
            && !has_failed
            && self.evidence.proof.is_none()
            && self.evidence.is_provable()
            && !self.prover.has_given_up()
    }

    fn run_trials(&mut self) {
        for (failure, state) in timed(self.stats, "trials", |_| self.trials.take_turn(self.machine)) {
            self.settle_found(failure, state);
        }
        for mut state in std::mem::take(&mut self.trials.novel) {
            self.gather(&mut state);
        }
    }

    /// Takes a failure that a trial or an optional state found.
    fn settle_found(&mut self, failure: Failure, state: State) {
        // Each replay that the world's choices spoil costs a JVM start, and the symbolic search reports these anyway.
        if !state.overflowed() && (state.first_world_choice().is_none() || !self.evidence.is_blocked()) {
            self.settle(Lead::Failure(failure, Box::new(state)));
        }
    }

    fn suggest_trial(&mut self, state: &State) {
        if let Some(inputs) = values(state, state.path.latest_model()) {
            self.trials.suggest(inputs);
        }
    }

    fn give_up(&mut self, mut reason: Reason) {
        if let Some((state, _)) = self.frontier.next() {
            reason.message +=
                &format!(" with {} paths finished and {} open", self.stats.paths, self.frontier.len() + 1);
            self.evidence.block(reason.clone().at(state.location()));
        } else if let Some(undecided) = self.undecided.take() {
            self.evidence.block(undecided);
            self.evidence.block(reason);
        } else if !self.evidence.covered || self.room.is_reduced() {
            self.evidence.block(reason);
        }
    }

    fn take_turn(&mut self) {
        let Some((mut state, source)) = self.frontier.next() else { return };
        let work_before = self.total_work();
        if !matches!(self.checker.check(&mut state.path, 0), Answer::Unsat) {
            let event = self.machine.run(&mut state, TURN);
            self.take_forks_and_gaps();
            self.conclude_turn(state, event);
        }
        self.frontier.charge(source, self.total_work() - work_before);
    }

    fn take_forks_and_gaps(&mut self) {
        for fork in std::mem::take(&mut self.machine.forks) {
            self.work += FORK_WORK;
            if fork.state.is_optional() {
                self.add_optional(fork);
            } else if self.frontier.len() < self.room.paths {
                self.frontier.add_fork(fork);
            } else if !self.evidence.is_blocked() {
                let message = format!("more than {} paths were open at once", self.room.paths);
                self.evidence.block(Reason::new(ReasonCode::MemoryLimit, message).at(fork.state.location()));
            }
        }
        for gap in std::mem::take(&mut self.machine.gaps) {
            self.add_lead(Lead::Gap(Box::new(gap)));
        }
    }

    fn conclude_turn(&mut self, mut state: State, event: Event) {
        self.stats.symbolic_vars = self.stats.symbolic_vars.max(state.input_count() as u64);
        self.evidence.entered_main |= state.shows_start();
        if let Some(thrown) = state.startup_failure() {
            self.evidence.startup_failure.get_or_insert_with(|| thrown.into());
        }
        match event {
            Event::Paused => self.frontier.add_unfinished(state),
            Event::Infeasible => {}
            Event::Finished => {
                self.gather(&mut state);
                self.evidence.samples.offer(&state);
                self.evidence.ended_without_overflow |= state.path.witness().is_some() && !state.overflowed();
                self.stats.paths += 1;
                if self.stats.paths > 64 && self.stats.paths.is_power_of_two() {
                    self.suggest_trial(&state);
                }
            }
            Event::Failed(failure) => {
                self.stats.paths += 1;
                self.add_lead(Lead::Failure(failure, Box::new(state)));
            }
            Event::Stuck(reason) => self.add_lead(Lead::blocker(reason, state.path)),
            Event::Bug(reason) => self.evidence.block(reason),
        }
    }
}

fn values(state: &State, model: &Model) -> Option<Vec<JavaValue>> {
    Some(state.inputs(model)?.into_iter().map(|input| input.value).collect())
}
