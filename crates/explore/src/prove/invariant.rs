//! An invariant is a state with a variable in each place that changes, and the facts about those variables that no
//! arrival has contradicted. Whoever adds a fact must have every arrival absorbed again.

use super::closed_forms::Filling;
use super::facts::{Change, Guide, Values, instantiate};
use super::{Attempt, FIRST_VARIABLE, Halt, Progress, fresh};
use beanproof_lang::Primitive;
use beanproof_solve::tightest;
use beanproof_term::{Node, Sort, Term};
use beanproof_vm::{Machine, State};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;

/// The state in which a loop or a recursion was entered. Its path holds in every invariant, and its variables keep their
/// values throughout.
pub struct Scope {
    pub entry: State,
    /// The prover's variables below this number were made before the entry.
    prover_variables: u32,
    /// Variables that no place holds, and of which facts may speak all the same.
    pub ghosts: Vec<Term>,
    is_fixed: RefCell<FxHashMap<Term, bool>>,
}

impl Scope {
    pub fn new(entry: State, prover_variables: u32) -> Self {
        Self { entry, prover_variables, ghosts: Vec::new(), is_fixed: RefCell::default() }
    }

    /// Whether `term` has the same value in every turn.
    pub fn is_fixed(&self, term: Term) -> bool {
        let is_early =
            |id: u32| id < self.entry.variable_count() || (FIRST_VARIABLE..self.prover_variables).contains(&id);
        let compute = || {
            variables_of(term).into_iter().all(|variable| match variable.node() {
                Node::Variable(id, _) | Node::Length(id) | Node::Sequence(id, _) => is_early(id),
                _ => false,
            })
        };
        *self.is_fixed.borrow_mut().entry(term).or_insert_with(compute)
    }
}

pub fn variables_of(term: Term) -> Vec<Term> {
    let (mut seen, mut pending, mut variables) = (FxHashSet::default(), vec![term], Vec::new());
    while let Some(term) = pending.pop() {
        if seen.insert(term) {
            variables.extend(term.node().is_variable().then_some(term));
            pending.extend(term.node().children());
            pending.extend(term.cells().iter().filter(|_| !term.is_table()));
        }
    }
    variables
}

pub struct Invariant {
    /// Its path means nothing.
    pub template: State,
    /// Each stands in one place of the template.
    pub variables: Vec<Term>,
    /// What stands in the other places that are not constant.
    fixed: Vec<Term>,
    facts: Vec<Term>,
    /// Each counts for as long as its fact is among the facts.
    fillings: Vec<Filling>,
    pub guide: Guide,
}

pub enum Absorbed {
    /// The invariant already held. These are the arrival's terms for its variables, if each object kept its reference.
    Covered(Option<Values>),
    Weakened,
    OtherShape,
}

impl Invariant {
    /// The state that stands for every execution that the invariant covers.
    pub fn state(&self, scope: &Scope) -> State {
        let mut state = self.template.clone();
        state.rewind_path(&scope.entry);
        let is_plain = |fact: &Term| self.fillings.iter().all(|filling| filling.fact != *fact);
        state.constrain(tightest(self.facts.iter().copied().filter(is_plain)));
        state
    }

    /// The same, with each array that is known in full written out.
    pub fn filled_state(&self, scope: &Scope, machine: &mut Machine) -> Option<State> {
        let proved = self.fillings.iter().filter(|filling| self.facts.contains(&filling.fact));
        let known: Values = proved.map(|filling| (filling.array, filling.cells)).collect();
        let state = self.state(scope);
        if known.is_empty() {
            return Some(state);
        }
        Some(machine.unify(&state, &state, &mut |place, _| known.get(&place).copied().unwrap_or(place))?.state)
    }

    /// Whether `term` means something at the head. An input that one turn drew does not, and the next turn draws an input
    /// of the same name, to which a fact would wrongly apply.
    fn can_speak_of(&self, scope: &Scope, term: Term) -> bool {
        variables_of(term).into_iter().all(|variable| {
            self.variables.contains(&variable) || scope.ghosts.contains(&variable) || scope.is_fixed(variable)
        })
    }

    pub fn add_facts(&mut self, scope: &Scope, facts: Vec<Term>) {
        for fact in facts {
            if fact.as_bool() != Some(true) && !self.facts.contains(&fact) && self.can_speak_of(scope, fact) {
                self.facts.push(fact);
            }
        }
    }

    pub fn add_filling(&mut self, scope: &Scope, filling: Filling) {
        if self.can_speak_of(scope, filling.cells) && self.can_speak_of(scope, filling.fact) {
            self.facts.push(filling.fact);
            self.fillings.push(filling);
        }
    }

    /// Guesses at bounds for the changing arrays that have no filling. They are dear to check.
    pub fn guesses_about_cells(&self) -> Vec<Term> {
        let is_open = |&array: &Term| {
            matches!(array.sort(), Sort::Seq(element) if element != Primitive::Char)
                && self.fillings.iter().all(|filling| filling.array != array)
        };
        let arrays = self.variables.iter().copied().filter(is_open);
        arrays.flat_map(|array| self.guide.about_cells(array, &self.variables)).collect()
    }

    /// All that is not constant in the template.
    pub fn places(&self) -> Vec<Term> {
        [&self.variables[..], &self.fixed].concat()
    }

    /// What stands for each variable in a state that has been absorbed.
    pub fn values_in(&self, state: &State, machine: &mut Machine) -> Option<Values> {
        let mut found = Values::default();
        machine.unify(&self.template, state, &mut |place, value| {
            found.entry(place).or_insert(value);
            place
        })?;
        self.variables.iter().map(|variable| Some((*variable, *found.get(variable)?))).collect()
    }

    pub fn places_in(&self, state: &State, machine: &mut Machine) -> Option<Vec<Term>> {
        let values = self.values_in(state, machine)?;
        Some(self.places().into_iter().map(|place| instantiate(place, &values)).collect())
    }
}

impl Attempt<'_> {
    /// The strongest invariant at hand that covers `arrival`.
    pub(super) fn first_invariant(&mut self, scope: &Scope, arrival: &State) -> Progress<Invariant> {
        let (variables, fixed, facts, fillings, guide) = Default::default();
        let mut invariant = Invariant { template: arrival.clone(), variables, fixed, facts, fillings, guide };
        match self.weaken(scope, &mut invariant, arrival, &Values::default(), true)? {
            Absorbed::OtherShape => Err(Halt::because("this state cannot be generalised", arrival.location())),
            _ => Ok(invariant),
        }
    }

    /// Weakens `invariant` as far as it takes to cover `arrival` too. `time` has the values of the scope's clock, if any.
    pub(super) fn absorb(
        &mut self,
        scope: &Scope,
        invariant: &mut Invariant,
        arrival: &State,
        time: &Values,
    ) -> Progress<Absorbed> {
        self.weaken(scope, invariant, arrival, time, false)
    }

    fn weaken(
        &mut self,
        scope: &Scope,
        invariant: &mut Invariant,
        arrival: &State,
        time: &Values,
        is_first: bool,
    ) -> Progress<Absorbed> {
        let known: FxHashSet<Term> = invariant.variables.iter().copied().collect();
        let (mut arrived, mut variables, mut changes, mut fixed) = (time.clone(), Vec::new(), Vec::new(), Vec::new());
        let next_variable = &mut self.next_variable;
        let mut generalise = |old: Term, new: Term| {
            let variable = if known.contains(&old) && !arrived.contains_key(&old) {
                old
            } else if old == new && scope.is_fixed(old) {
                fixed.push(old);
                return old;
            } else {
                let variable = fresh(next_variable, old.sort());
                changes.push(Change { variable, first: scope.is_fixed(old).then_some(old), old, new });
                variable
            };
            arrived.insert(variable, new);
            variables.push(variable);
            variable
        };
        let Some(unified) = self.machine.unify(&invariant.template, arrival, &mut generalise) else {
            return Ok(Absorbed::OtherShape);
        };

        let lost: FxHashSet<Term> =
            known.iter().filter(|old| !arrived.contains_key(old)).flat_map(|&old| variables_of(old)).collect();
        let mut facts = invariant.facts.clone();
        facts.retain(|&fact| lost.is_empty() || !variables_of(fact).iter().any(|variable| lost.contains(variable)));
        let guide = Guide::new(self.strategy.is_thorough, &fixed, &unified);
        let mut candidates = guide.candidates(&changes, &variables, &arrival.path);
        if !is_first && !changes.is_empty() {
            let before: Values = changes.iter().map(|change| (change.variable, change.old)).collect();
            self.keep_true(&mut candidates, &before, &invariant.state(scope).path)?;
        }
        facts.extend(candidates);
        self.keep_true(&mut facts, &arrived, &arrival.path)?;

        let is_covered = changes.is_empty() && lost.is_empty() && !unified.is_reshaped && facts == invariant.facts;
        if is_covered && !is_first {
            return Ok(Absorbed::Covered(unified.is_aligned.then_some(arrived)));
        }
        let fillings = std::mem::take(&mut invariant.fillings);
        *invariant = Invariant { template: unified.state, variables, fixed, facts, fillings, guide };
        Ok(Absorbed::Weakened)
    }
}
