//! Describes an attempt by Horn clauses, with an unknown predicate for each invariant and summary, so that Z3 can say
//! what they lack. Its answer is only a hint. The next pass proves each fact as it does any other.

use super::facts::{Values, instantiate};
use super::invariant::variables_of;
use super::{Attempt, Halt, Progress};
use beanproof_solve::{Application, Clause};
use beanproof_term::{Term, meter};
use beanproof_vm::{Position, State};
use rustc_hash::FxHashMap;

/// The parameters of hints are numbered from here, above all of the prover's variables.
const FIRST_PARAMETER: u32 = 3 << 30;
/// The solver's effort in the first round, which is about half a second.
const LEAST_EFFORT: u32 = 2;

/// What a predicate describes, in a way that the next pass recognises.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Invariant(Position),
    Summary(Position),
}

#[derive(Default)]
pub struct Horn {
    predicates: Vec<(Subject, Vec<Term>)>,
    /// For a variable, the predicates that hold where it has certain values.
    premises: FxHashMap<Term, Vec<(Term, Application)>>,
    /// Present once Z3 has been asked. The facts are about each predicate's parameters.
    hints: Option<Vec<Vec<Term>>>,
}

fn integers(places: &[Term]) -> Vec<Term> {
    places.iter().copied().filter(|place| place.sort().is_integer()).collect()
}

fn parameters(places: &[Term]) -> Vec<Term> {
    let numbered = integers(places).into_iter().zip(FIRST_PARAMETER..);
    numbered.map(|(place, id)| Term::variable(id, place.sort().widest_type())).collect()
}

impl Horn {
    pub fn has_asked(&self) -> bool {
        self.hints.is_some()
    }

    /// What Z3 said of the predicates that were about the same subject and the same sorts of places.
    pub fn hints(&self, subject: Subject, places: &[Term]) -> Vec<Term> {
        let Some(hints) = &self.hints else { return Vec::new() };
        let wanted = (subject, parameters(places));
        let values: Values = wanted.1.iter().copied().zip(integers(places)).collect();
        let alike = self.predicates.iter().zip(hints).filter(|(predicate, _)| **predicate == wanted);
        alike.flat_map(|(_, facts)| facts).map(|&fact| instantiate(fact, &values)).collect()
    }

    pub fn declare(&mut self, subject: Subject, places: &[Term]) -> usize {
        self.predicates.push((subject, parameters(places)));
        self.predicates.len() - 1
    }

    /// Notes that `predicate` holds of `places` in each execution that has assumed `guard`, which is about one variable.
    pub fn note_premise(&mut self, guard: Term, predicate: usize, places: &[Term]) {
        let premises = self.premises.entry(variables_of(guard)[0]).or_default();
        premises.retain(|premise| premise.0 != guard);
        premises.push((guard, Application { predicate, arguments: integers(places) }));
    }

    fn clause(&self, condition: Term, conclusion: Option<Application>) -> Clause {
        let premises = variables_of(condition).into_iter().filter_map(|variable| self.premises.get(&variable));
        Clause { condition, premises: premises.flatten().cloned().collect(), conclusion }
    }
}

/// That a predicate holds wherever a condition does.
pub struct Arrival {
    condition: Term,
    conclusion: Application,
}

impl Arrival {
    pub fn new(state: &State, predicate: usize, places: &[Term]) -> Self {
        Self { condition: state.assumptions(), conclusion: Application { predicate, arguments: integers(places) } }
    }
}

impl Attempt<'_> {
    /// Whether this pass gathers clauses.
    pub(super) fn is_describing(&self) -> bool {
        self.strategy.asks_for_hints && !self.horn.has_asked()
    }

    /// Asks for predicates that rule out the open failures. With them the attempt starts again.
    pub(super) fn ask_for_hints(&mut self) -> Progress {
        let mut failures = std::mem::take(&mut self.findings.failures);
        failures.retain_mut(|(_, state)| !self.is_infeasible(state));
        self.findings.failures = failures;
        if self.findings.failures.is_empty() {
            return Ok(());
        }
        let (horn, findings) = (&self.horn, &self.findings);
        let steps =
            findings.arrivals.iter().map(|arrival| horn.clause(arrival.condition, Some(arrival.conclusion.clone())));
        let goals = findings.failures.iter().map(|(_, state)| horn.clause(state.assumptions(), None));
        let clauses: Vec<Clause> = steps.chain(goals).collect();
        let parameters: Vec<Vec<Term>> = horn.predicates.iter().map(|predicate| predicate.1.clone()).collect();
        let (work, asked) = (self.checker.work, meter::now());
        match self.checker.guess_predicates(&parameters, &clauses, LEAST_EFFORT + self.effort) {
            Ok(Some(hints)) => {
                // The pass that uses the hints must not go short for what they cost.
                self.work_limit = self.work_limit.saturating_add(self.checker.work - work);
                self.meter_limit += meter::now() - asked;
                self.horn.hints = Some(hints);
                Err(Halt::Restart)
            }
            // Z3 gets one more try. What takes it longer is mostly the way to a deep failure.
            Err(_) if self.effort == 0 => Err(Halt::Exhausted),
            Ok(None) | Err(_) => Ok(()),
        }
    }
}
