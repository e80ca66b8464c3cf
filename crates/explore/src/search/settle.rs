//! Takes each lead to a violation, a reason against `SAFE`, or the knowledge that its path cannot be taken.

use super::{Search, Subject, values};
use crate::leads::Lead;
use crate::timed;
use crate::trials::{Brief, run_briefly, shrink};
use beanproof_contract::{Input, Reason, ReasonCode};
use beanproof_solve::Answer;
use beanproof_vm::{Event, Failure, JVM_MESSAGE, State};

const REPLAY_WORK: u64 = 5_000_000;
const HIGHEST_EFFORT: u32 = 8;
const MOST_EXECUTION_ERRORS: usize = 20;

impl Search<'_> {
    pub(super) fn add_lead(&mut self, mut lead: Lead) {
        let is_feasible = lead.path().witness().is_some();
        match &lead {
            Lead::Gap(gap) if self.evidence.knows(&gap.reason) => {}
            Lead::Gap(_) if is_feasible => self.settle(lead),
            _ => self.leads.add(lead, 0),
        }
    }

    pub(super) fn follow_lead(&mut self) {
        let Some((mut lead, effort)) = self.leads.next() else { return };
        // Once `SAFE` is out of reach, only a failure is worth an effort.
        if effort > 0 && self.evidence.is_blocked() && matches!(lead, Lead::Gap(_)) {
            return;
        }
        if matches!(&lead, Lead::Failure(failure, _) if self.machine.ignores(failure)) {
            return;
        }
        match self.checker.check(lead.path(), effort) {
            Answer::Unsat => {}
            Answer::Sat => self.settle(lead),
            Answer::Unknown(cause) => {
                if let Lead::Failure(_, state) = &lead {
                    self.suggest_trial(state);
                }
                let question = match &lead {
                    Lead::Failure(failure, _) => format!("{} can be thrown here", failure.exception),
                    Lead::Gap(gap) => format!("this can happen: {}", gap.reason.message),
                };
                let reason = Reason::new(ReasonCode::Solver, format!("it is open whether {question} ({cause})"))
                    .at(lead.location());
                if effort < HIGHEST_EFFORT {
                    self.undecided = Some(reason);
                    self.leads.add(lead, effort + 1);
                } else {
                    self.evidence.block(reason);
                }
            }
        }
    }

    /// Tries the inputs of a failure that a proof could not rule out. Its state stands for more executions than are real,
    /// so nothing follows if they pass. They may take so many turns of a loop that only the real JVM has time for them.
    pub(super) fn follow_hunch(&mut self, failure: &Failure, state: &State) {
        let is_real = !matches!(self.subject, Subject::AnyCall);
        let Some(inputs) = state.inputs(state.path.latest_model()).filter(|_| is_real) else { return };
        let values: Vec<_> = inputs.iter().map(|input| input.value.clone()).collect();
        match timed(self.stats, "shrink", |_| run_briefly(self.machine, &self.start, values)) {
            Brief::Failed(failure, concrete) => self.settle(Lead::Failure(failure, concrete)),
            Brief::Unfinished
                if self.machine.overflows == 0
                    && self.prover.has_failed_often()
                    && self.hunches.insert(failure.location.clone()) =>
            {
                _ = self.replay(failure, state, inputs);
            }
            Brief::Unfinished | Brief::Passed => {}
        }
    }

    /// Takes a lead whose path has a witness.
    pub(super) fn settle(&mut self, lead: Lead) {
        match lead {
            Lead::Gap(gap) => {
                self.note_imprecise(gap.method.as_deref());
                self.evidence.block(gap.reason);
            }
            Lead::Failure(failure, _) if self.machine.ignores(&failure) => {}
            Lead::Failure(failure, state) => {
                if let Err(reason) = self.confirm(&failure, &state) {
                    self.record_unconfirmed(reason, &state);
                }
            }
        }
    }

    fn confirm(&mut self, failure: &Failure, state: &State) -> Result<(), Reason> {
        let unconfirmed = |code, why: &str| {
            Reason::new(code, format!("{} is thrown here, {why}", failure.exception)).at(failure.location.clone())
        };
        if state.overflowed() {
            return Err(unconfirmed(
                ReasonCode::StackOverflowViolation,
                "but only after the program has seen a stack overflow",
            ));
        }
        let approximated = |method| {
            let message = format!("{} may be thrown here, by an approximation of {method}", failure.exception);
            Reason::new(ReasonCode::ContextLoss, message).at(failure.location.clone())
        };
        if let Subject::AnyCall = self.subject {
            let why = "on some content of the arguments, fields and statics to which no call that was tried leads";
            return Err(state
                .approximated_by()
                .filter(|&method| method != JVM_MESSAGE)
                .map_or_else(|| unconfirmed(ReasonCode::MutableState, why), approximated));
        }
        let witness = state.path.latest_model();
        let too_long = || unconfirmed(ReasonCode::Unconfirmed, "on a string or array that is too long to replay");
        let values = values(state, witness).ok_or_else(too_long)?;
        match (timed(self.stats, "shrink", |_| shrink(self.machine, &self.start, values)), state.approximated_by()) {
            // A concrete run takes one side of the world's choices, which may lead to another failure than this one.
            (Ok((shrunk, concrete)), _)
                if !concrete.overflowed()
                    && (state.first_world_choice().is_none() || shrunk.location == failure.location) =>
            {
                self.replay(&shrunk, &concrete, concrete.inputs(witness).ok_or_else(too_long)?)
            }
            // A concrete run needs no approximation, so it has refuted these inputs.
            (Err(Event::Finished), Some(method)) if state.first_world_choice().is_none() => {
                self.suggest_trial(state);
                Err(approximated(method))
            }
            _ => self.replay(failure, state, state.inputs(witness).ok_or_else(too_long)?),
        }
    }

    /// Keeps the violation, if the real JVM shows it.
    fn replay(&mut self, failure: &Failure, state: &State, inputs: Vec<Input>) -> Result<(), Reason> {
        self.work += REPLAY_WORK;
        self.stats.replays += 1;
        timed(self.stats, "replay", |_| match &mut self.subject {
            Subject::Calls(harvest) => harvest.confirm(self.machine, self.judge, failure, state, inputs),
            _ => self.judge.confirm(failure, state, None, inputs).map(|seen| self.evidence.violation = Some(seen)),
        })
    }

    fn record_unconfirmed(&mut self, reason: Reason, state: &State) {
        let is_execution_error = matches!(reason.code, ReasonCode::Divergence | ReasonCode::StackOverflowViolation);
        let errors = &mut self.stats.execution_errors;
        if is_execution_error && errors.len() < MOST_EXECUTION_ERRORS && !errors.contains(&reason) {
            errors.push(reason.clone());
        }
        if reason.code == ReasonCode::ContextLoss {
            self.note_imprecise(state.approximated_by());
        }
        self.evidence.block(reason);
    }

    fn note_imprecise(&mut self, method: Option<&str>) {
        let known = &mut self.stats.imprecise_methods;
        known.extend(method.filter(|method| !known.iter().any(|name| name == method)).map(str::to_owned));
    }
}
