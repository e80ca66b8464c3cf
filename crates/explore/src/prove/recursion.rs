//! Calls. A recursive method gets an invariant for its entry, and a summary of what a call returns and writes.
//!
//! The summary starts as "never returns", and is weakened until the body, run with the summary in place of the inner
//! calls, keeps to it. By induction on the depth, every call that returns then does. Only numbers may change: a method
//! that links objects, returns one or throws has no summary.

use super::facts::{Change, Values, distinct, instantiate};
use super::findings::Findings;
use super::horn::{Arrival, Subject};
use super::invariant::{Absorbed, Invariant, Scope};
use super::region::Region;
use super::{Attempt, Halt, Progress, fresh};
use beanproof_lang::Arith;
use beanproof_solve::tightest;
use beanproof_term::{Sort, Term};
use beanproof_vm::State;

/// A result is compared with the sums and products of this many places.
const MOST_OPERANDS: usize = 4;

pub struct Recursion {
    scope: Scope,
    entry: Invariant,
    /// Each variable of `entry` whose place a call may write, and a variable for what it leaves there.
    written: Vec<(Term, Term)>,
    result: Option<Term>,
    /// What holds after a call. `None` until one is seen to return.
    facts: Option<Vec<Term>>,
    /// Whether anything above has changed since the body last started.
    has_grown: bool,
    /// The predicates for the entry and for the summary, while the body runs to be described.
    predicates: Option<[usize; 2]>,
}

impl Recursion {
    fn obstacle(&self) -> Halt {
        Halt::because("a recursive method walks or links objects", self.scope.entry.location())
    }

    /// All that the summary can speak of.
    fn places(&self) -> Vec<Term> {
        self.entry.places().into_iter().chain(self.written.iter().map(|written| written.1)).chain(self.result).collect()
    }

    fn places_with(&self, values: &Values) -> Vec<Term> {
        self.places().into_iter().map(|place| values.get(&place).copied().unwrap_or(place)).collect()
    }

    fn restart_summary(&mut self) {
        (self.facts, self.has_grown) = (None, true);
    }
}

impl Attempt<'_> {
    /// Takes a state in a callee to the states that leave it.
    pub(super) fn call(&mut self, mut state: State) -> Progress<Vec<State>> {
        let position = state.position();
        // An impossible path into the JDK, such as the one that throws, can be long.
        if !state.is_in_program() && self.is_infeasible(&mut state) {
            return Ok(Vec::new());
        }
        if position.pc == 0 {
            if let Some(index) =
                self.recursions.iter().position(|active| active.scope.entry.position().method == position.method)
            {
                return self
                    .with_recursion(index, |attempt, recursion| attempt.apply_summary(recursion, state))
                    .map(Vec::from_iter);
            }
            if self.recursive.contains(&position.method) {
                return self.summarise(state);
            }
            if state.recursion_depth() > self.strategy.recursion_depth + if state.is_in_program() { 0 } else { 4 } {
                if self.is_infeasible(&mut state) {
                    return Ok(Vec::new());
                }
                self.recursive.insert(position.method);
                return Err(Halt::Restart);
            }
        }
        Ok(self.explore(&Region::of_method(position), state)?.exits)
    }

    fn with_recursion<T>(&mut self, index: usize, work: impl FnOnce(&mut Self, &mut Recursion) -> T) -> T {
        let mut recursion = self.recursions.remove(index);
        let result = work(self, &mut recursion);
        self.recursions.insert(index, recursion);
        result
    }

    fn summarise(&mut self, mut outermost: State) -> Progress<Vec<State>> {
        self.note_invariant(&outermost);
        outermost.assume_deep_stack();
        let (region, index) = (Region::of_method(outermost.position()), self.recursions.len());
        let scope = Scope::new(outermost.clone(), self.next_variable);
        let entry = self.first_invariant(&scope, &outermost)?;
        self.recursions.push(Recursion {
            scope,
            entry,
            written: Vec::new(),
            result: None,
            facts: None,
            has_grown: false,
            predicates: None,
        });
        let mut last_run = self.settle_summary(index, &region)?;
        if self.with_recursion(index, Self::add_entry_hints)? {
            last_run = self.settle_summary(index, &region)?;
        }
        if self.is_describing() {
            self.with_recursion(index, Self::declare_predicates);
            last_run = self.settle_summary(index, &region)?;
        }
        self.recursions.pop();
        self.accept(last_run.1)?;
        Ok(last_run.0)
    }

    /// Runs the body until neither the invariant nor the summary changes, and gives the exits of the outermost call.
    fn settle_summary(&mut self, index: usize, region: &Region) -> Progress<(Vec<State>, Findings)> {
        loop {
            self.recursions[index].has_grown = false;
            let run = self.tentatively(|attempt| attempt.run_body(index, region))?;
            if !self.recursions[index].has_grown {
                return Ok(run);
            }
        }
    }

    /// Runs the body from the invariant, and if that changes nothing, from the outermost call.
    fn run_body(&mut self, index: usize, region: &Region) -> Progress<Vec<State>> {
        let recursion = &self.recursions[index];
        let (mut start, outermost) = (recursion.entry.state(&recursion.scope), recursion.scope.entry.clone());
        self.machine.anchor_objects(&mut start).ok_or_else(|| recursion.obstacle())?;
        if let Some([predicate, _]) = recursion.predicates {
            let (places, first) = (recursion.entry.places(), recursion.entry.places_in(&outermost, self.machine));
            self.findings.arrivals.extend(first.map(|first| Arrival::new(&outermost, predicate, &first)));
            self.assume_predicate(&mut start, predicate, &places);
        }
        for exit in self.explore(region, start)?.exits {
            // An exit of an earlier invariant says nothing of the variables of a later one.
            if self.recursions[index].has_grown && self.recursions[index].facts.is_none() {
                break;
            }
            self.with_recursion(index, |attempt, recursion| attempt.learn_exit(recursion, exit))?;
        }
        if self.recursions[index].has_grown { Ok(Vec::new()) } else { Ok(self.explore(region, outermost)?.exits) }
    }

    /// Tells whether there were any.
    fn add_entry_hints(&mut self, recursion: &mut Recursion) -> Progress<bool> {
        let Recursion { scope, entry, .. } = recursion;
        let hints = self.horn.hints(Subject::Invariant(scope.entry.position()), &entry.places());
        if hints.is_empty() {
            return Ok(false);
        }
        entry.add_facts(scope, hints);
        if let Absorbed::OtherShape = self.absorb(scope, entry, &scope.entry, &Values::default())? {
            return Err(recursion.obstacle());
        }
        recursion.written.clear();
        recursion.restart_summary();
        Ok(true)
    }

    fn declare_predicates(&mut self, recursion: &mut Recursion) {
        let position = recursion.scope.entry.position();
        let entry = self.horn.declare(Subject::Invariant(position), &recursion.entry.places());
        recursion.predicates = Some([entry, self.horn.declare(Subject::Summary(position), &recursion.places())]);
    }

    fn assume_predicate(&mut self, state: &mut State, predicate: usize, places: &[Term]) {
        let guard = fresh(&mut self.next_variable, Sort::Int).equals(Term::int(0));
        state.constrain(guard);
        self.horn.note_premise(guard, predicate, places);
    }

    /// The state after an inner call, unless no call is known to return.
    fn apply_summary(&mut self, recursion: &mut Recursion, mut call: State) -> Progress<Option<State>> {
        if self.is_infeasible(&mut call) {
            return Ok(None);
        }
        // The frames in between are not laid over anything, so they must not hold the array of a builder that is.
        if call.strings_are_whole() != recursion.scope.entry.strings_are_whole() {
            return Err(recursion.obstacle());
        }
        let moved = call.as_called_from(&recursion.scope.entry);
        let mut values = match self.absorb(&recursion.scope, &mut recursion.entry, &moved, &Values::default())? {
            Absorbed::Covered(Some(values)) => values,
            Absorbed::Weakened => {
                recursion.written.clear();
                recursion.restart_summary();
                return Ok(None);
            }
            Absorbed::Covered(None) | Absorbed::OtherShape => return Err(recursion.obstacle()),
        };
        if let Some([predicate, _]) = recursion.predicates {
            let places = &recursion.places_with(&values)[..recursion.entry.places().len()];
            self.findings.arrivals.push(Arrival::new(&call, predicate, places));
        }
        let Some(facts) = &recursion.facts else { return Ok(None) };
        for after in recursion.written.iter().map(|written| written.1).chain(recursion.result) {
            values.insert(after, fresh(&mut self.next_variable, after.sort()));
        }
        let mut overwrite = |own: Term, place: Term| {
            recursion.written.iter().find(|written| written.0 == place).map_or(own, |written| values[&written.1])
        };
        let after = self.machine.unify(&moved, &recursion.entry.template, &mut overwrite);
        let after =
            after.filter(|after| after.is_aligned).ok_or_else(|| recursion.obstacle())?.state.in_frames_of(&call);
        let mut returned =
            after.return_with(recursion.result.map(|result| values[&result])).ok_or_else(|| recursion.obstacle())?;
        self.machine.forget_members(&mut returned).ok_or_else(|| recursion.obstacle())?;
        returned.constrain(tightest(facts.iter().map(|&fact| instantiate(fact, &values))));
        if let Some([_, predicate]) = recursion.predicates {
            self.assume_predicate(&mut returned, predicate, &recursion.places_with(&values));
        }
        Ok(Some(returned))
    }

    /// Weakens the summary as far as it takes to allow `exit`.
    fn learn_exit(&mut self, recursion: &mut Recursion, mut exit: State) -> Progress {
        if self.is_infeasible(&mut exit) {
            return Ok(());
        }
        let Some(result) = exit.result_of(&recursion.entry.template) else {
            return self.refute(
                &mut exit.path,
                "a recursive method returns an object or throws",
                recursion.scope.entry.location(),
            );
        };
        let at_entry = exit.in_frames_of(&recursion.entry.template);
        let mut left = Vec::new();
        let unified = self.machine.unify(&recursion.entry.template, &at_entry, &mut |place, value| {
            left.push((place, value));
            place
        });
        let is_reshaped = unified.filter(|unified| unified.is_aligned).ok_or_else(|| recursion.obstacle())?.is_reshaped;
        if is_reshaped || left.iter().any(|(place, value)| place != value && !recursion.entry.variables.contains(place))
        {
            self.absorb(&recursion.scope, &mut recursion.entry, &at_entry, &Values::default())?;
            recursion.written.clear();
            recursion.restart_summary();
            return Ok(());
        }
        let mut changes = Vec::new();
        for (place, value) in left {
            if place != value && recursion.written.iter().all(|written| written.0 != place) {
                recursion.written.push((place, fresh(&mut self.next_variable, place.sort())));
                recursion.restart_summary();
            }
            let after = recursion.written.iter().find(|written| written.0 == place);
            changes.extend(after.map(|&(_, variable)| Change { variable, old: place, new: value, first: Some(place) }));
        }
        if let Some(value) = result {
            let variable = *recursion.result.get_or_insert_with(|| fresh(&mut self.next_variable, value.sort()));
            changes.insert(0, Change { variable, old: value, new: value, first: None });
        }
        let values: Values = changes.iter().map(|change| (change.variable, change.new)).collect();
        if let Some([_, predicate]) = recursion.predicates {
            self.findings.arrivals.push(Arrival::new(&exit, predicate, &recursion.places_with(&values)));
        }
        let hints = self.horn.hints(Subject::Summary(recursion.scope.entry.position()), &recursion.places());
        let before = recursion.facts.as_ref().map(Vec::len);
        let facts =
            recursion.facts.get_or_insert_with(|| [candidates(&recursion.entry, &changes, &exit), hints].concat());
        self.keep_true(facts, &values, &exit.path)?;
        recursion.has_grown |= before != Some(facts.len());
        Ok(())
    }
}

fn candidates(entry: &Invariant, changes: &[Change], exit: &State) -> Vec<Term> {
    let variables: Vec<Term> =
        changes.iter().map(|change| change.variable).chain(entry.variables.iter().copied()).collect();
    let mut facts = entry.guide.candidates(changes, &variables, &exit.path);
    if let Some(result) = changes.first().map(|change| change.variable).filter(|result| result.sort().is_integer()) {
        let places = distinct(entry.places().into_iter().filter(|place| place.sort() == result.sort()), MOST_OPERANDS);
        let parameters = || places.iter();
        for (&one, &other) in parameters().flat_map(|one| parameters().map(move |other| (one, other))) {
            facts
                .extend([Arith::Add, Arith::Sub, Arith::Mul].map(|operator| result.equals(one.arith(operator, other))));
        }
        facts.extend(parameters().map(|&one| result.equals(one.arith(Arith::And, Term::integer(result.sort(), 1)))));
    }
    facts
}
