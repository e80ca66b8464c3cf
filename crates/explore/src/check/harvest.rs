//! Gathers what concrete calls of a method show: each distinct failure, and an example for each branch.

use super::{Discovery, Example};
use crate::judge::Judge;
use crate::trials::{feed, simplify};
use beanproof_calls::{Branch, Call, Plan};
use beanproof_contract::{Input, Reason, ReasonCode};
use beanproof_lang::JavaValue;
use beanproof_vm::{Ending, Failure, Machine, Recording, State};
use std::collections::BTreeSet;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

const FUEL: u32 = 5_000_000;
/// After this many replays have not shown a failure, the time is better spent elsewhere.
const MOST_REFUSALS: usize = 3;
/// After this many calls that make no test, their branches count as done.
const MOST_UNFIT: usize = 16;
/// In characters of Java source.
const LONGEST_EXAMPLE: usize = 2_000;
/// The share of a method's time for which the search goes on without news, if no call can fail and if one has.
const PATIENCE_IF_SAFE: f64 = 0.1;
const PATIENCE_IF_FAILED: f64 = 0.3;

pub struct Harvest {
    pub plan: Plan,
    discoveries: Sender<Discovery>,
    start: State,
    wants_examples: bool,
    timeout: Duration,
    /// If the method is proved safe: the branches that it may take and no call has.
    untaken: Option<BTreeSet<Branch>>,
    last_news: Instant,
    findings: usize,
    refused: Vec<Failure>,
    unfit: usize,
}

impl Harvest {
    pub fn new(session: &mut super::Session, plan: Plan, start: &State, possible: Option<BTreeSet<Branch>>) -> Self {
        let mut advanced = start.clone();
        session.machine.advance_to_input(&mut advanced);
        Self {
            plan,
            discoveries: session.discoveries.clone(),
            start: if advanced.entered_main() { start.clone() } else { advanced },
            wants_examples: session.settings.wants_examples,
            timeout: session.settings.timeout,
            untaken: possible,
            last_news: Instant::now(),
            findings: 0,
            refused: Vec::new(),
            unfit: 0,
        }
    }

    pub fn has_findings(&self) -> bool {
        self.findings > 0
    }

    pub fn is_over(&self, is_proved: bool) -> bool {
        let patience = match &self.untaken {
            Some(untaken) if untaken.is_empty() => return true,
            _ if self.has_findings() => PATIENCE_IF_FAILED,
            None if !is_proved => return false,
            _ => PATIENCE_IF_SAFE,
        };
        self.last_news.elapsed() > self.timeout.mul_f64(patience)
    }

    /// Replays the call with which `state` reaches `failure`.
    pub fn confirm(
        &mut self,
        machine: &mut Machine,
        judge: &Judge,
        failure: &Failure,
        state: &State,
        inputs: Vec<Input>,
    ) -> Result<(), Reason> {
        let unconfirmed = |message| Reason::new(ReasonCode::Unconfirmed, message).at(failure.location.clone());
        let values = inputs.iter().map(|input| input.value.clone()).collect();
        let too_long =
            || unconfirmed(format!("{} is thrown here, on an array that is too long to replay", failure.exception));
        let decoded = self.plan.decode(inputs).ok_or_else(too_long);
        match decoded.and_then(|(call, own)| Ok((judge.confirm(failure, state, Some(&call), own)?, call))) {
            Ok((violation, call)) => {
                let call = Call { skips_a_method: state.skipped_a_method(), ..call };
                _ = self.discoveries.send(Discovery::Finding(violation, call));
                let (recording, _) = self.record(machine, values, FUEL);
                self.announce(machine, &recording);
                machine.ignore(failure);
                (self.findings, self.last_news) = (self.findings + 1, Instant::now());
                Ok(())
            }
            Err(reason) => {
                self.refused.push(failure.clone());
                if self.refused.iter().filter(|known| *known == failure).count() < MOST_REFUSALS {
                    return Err(reason);
                }
                // No proof closes a reason of this code, as none may from now on.
                machine.ignore(failure);
                Err(if reason.code == ReasonCode::Divergence { reason } else { unconfirmed(reason.message) })
            }
        }
    }

    /// Takes the inputs of a call that may have taken a new branch.
    pub fn consider(&mut self, machine: &mut Machine, inputs: Vec<JavaValue>) {
        let (mut best, inputs) = self.record(machine, inputs, FUEL);
        let news = machine.news_in(&best);
        if news.is_empty() {
            return;
        }
        machine.initialize_ahead(&mut self.start, &best.state);
        if self.wants_examples {
            simplify(machine, inputs, &mut |machine, script, fuel| {
                let (other, inputs) = self.record(machine, script, fuel);
                let is_as_good = other.ending >= best.ending && other.is_repeatable >= best.is_repeatable;
                (is_as_good && news.iter().all(|edge| other.has(edge))).then(|| best = other).map(|()| inputs)
            });
        }
        let branches = self.announce(machine, &best);
        match self.standalone_call(&best).filter(|_| self.wants_examples) {
            Some(call) => {
                let example =
                    Example { call, returns: best.ending == Some(Ending::Returned), branches: branches.clone() };
                _ = self.discoveries.send(Discovery::Example(example));
            }
            None if self.wants_examples && self.unfit < MOST_UNFIT => return self.unfit += 1,
            None => {}
        }
        machine.accept(&best);
        self.last_news = Instant::now();
        if let Some(untaken) = self.untaken.as_mut().filter(|_| best.ending == Some(Ending::Returned)) {
            untaken.retain(|branch| !branches.contains(branch));
        }
    }

    /// Also gives the inputs that were used.
    fn record(&self, machine: &mut Machine, script: Vec<JavaValue>, fuel: u32) -> (Recording, Vec<JavaValue>) {
        let (feed, given) = feed(script, |_, _| None);
        (machine.record(&self.start, feed, fuel), given.take())
    }

    fn announce(&self, machine: &Machine, recording: &Recording) -> BTreeSet<Branch> {
        let (branches, lines) = (machine.branches_in(recording), machine.lines_in(recording).collect());
        _ = self.discoveries.send(Discovery::Reached(branches.clone(), lines));
        branches
    }

    /// The call, if a test can make it without help and without harm to other tests.
    fn standalone_call(&self, recording: &Recording) -> Option<Call> {
        let (call, own_inputs) = self.plan.decode(recording.state.inputs(recording.state.path.latest_model())?)?;
        let is_alone = recording.is_repeatable && own_inputs.is_empty() && call.prelude.is_empty();
        (is_alone && call.short_java().len() <= LONGEST_EXAMPLE).then_some(call)
    }
}
