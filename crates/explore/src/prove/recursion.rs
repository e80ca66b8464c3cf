//! Calls. A recursive method gets an invariant for its entry, and a summary of what a call returns and writes.
//!
//! The summary starts as "never returns", and is weakened until the body, run with the summary in place of the inner
//! calls, keeps to it. By induction on the depth, every call that returns then does. Only numbers may change: a method
//! that links objects, returns one or throws has no summary.

use super::facts::{Change, Values, instantiate};
use super::invariant::{Absorbed, Invariant, Scope};
use super::region::Region;
use super::{Attempt, Halt, Progress, fresh};
use beanproof_lang::Arith;
use beanproof_term::Term;
use beanproof_vm::State;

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
}

impl Recursion {
    fn obstacle(&self) -> Halt {
        Halt::because("a recursive method walks or links objects", self.scope.entry.location())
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
        });
        loop {
            self.recursions[index].has_grown = false;
            let mut start = self.recursions[index].entry.state(&self.recursions[index].scope);
            self.machine.anchor_objects(&mut start).ok_or_else(|| self.recursions[index].obstacle())?;
            let exits = self.explore(&region, start)?.exits;
            for exit in exits {
                // An exit of an earlier invariant says nothing of the variables of a later one.
                if self.recursions[index].has_grown && self.recursions[index].facts.is_none() {
                    break;
                }
                self.with_recursion(index, |attempt, recursion| attempt.learn_exit(recursion, exit))?;
            }
            if !self.recursions[index].has_grown {
                let exits = self.explore(&region, outermost.clone())?.exits;
                if !self.recursions[index].has_grown {
                    self.recursions.pop();
                    return Ok(exits);
                }
            }
        }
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
        let mut values = match self.absorb(&recursion.scope, &mut recursion.entry, &moved)? {
            Absorbed::Covered(Some(values)) => values,
            Absorbed::Weakened => {
                recursion.written.clear();
                recursion.restart_summary();
                return Ok(None);
            }
            Absorbed::Covered(None) | Absorbed::OtherShape => return Err(recursion.obstacle()),
        };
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
        returned.constrain(Term::all(facts.iter().map(|&fact| instantiate(fact, &values))));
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
            self.absorb(&recursion.scope, &mut recursion.entry, &at_entry)?;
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
        let before = recursion.facts.as_ref().map(Vec::len);
        let facts = recursion.facts.get_or_insert_with(|| candidates(&recursion.entry, &changes, &exit));
        let values: Values = changes.iter().map(|change| (change.variable, change.new)).collect();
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
        let parameters = || entry.variables.iter().filter(|parameter| parameter.sort() == result.sort()).take(3);
        for (&one, &other) in parameters().flat_map(|one| parameters().map(move |other| (one, other))) {
            facts
                .extend([Arith::Add, Arith::Sub, Arith::Mul].map(|operator| result.equals(one.arith(operator, other))));
        }
        facts.extend(parameters().map(|&one| result.equals(one.arith(Arith::And, Term::integer(result.sort(), 1)))));
    }
    facts
}
