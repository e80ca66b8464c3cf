//! An invariant is a state with a variable in each place that changes, and the facts about those variables that no
//! arrival has contradicted. It only ever gets weaker.

use super::facts::{Change, Guide, Values};
use super::{Attempt, FIRST_VARIABLE, Halt, Progress, fresh};
use beanproof_term::{Binder, Node, Term};
use beanproof_vm::State;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;

const MOST_FORMULAS: usize = 2;

/// The state in which a loop or a recursion was entered. Its path holds in every invariant, and its variables keep their
/// values throughout.
pub struct Scope {
    pub entry: State,
    /// The prover's variables below this number were made before the entry.
    prover_variables: u32,
    is_fixed: RefCell<FxHashMap<Term, bool>>,
    /// What the loop was seen to store at a changing index, as a function of that index.
    pub formulas: RefCell<Vec<Binder>>,
}

impl Scope {
    pub fn new(entry: State, prover_variables: u32) -> Self {
        Self { entry, prover_variables, is_fixed: RefCell::default(), formulas: RefCell::default() }
    }

    /// Notes the formula of a turn that takes an array from `before` to `after`, if it has one.
    fn note_formula(&self, before: Term, after: Term) {
        if let Node::Store(array, index, value) = after.node()
            && array == before
            && index.node().is_variable()
            && Term::subterms([value], |_| true).iter().all(|part| part.node().binder().is_none())
            && variables_of(value).into_iter().all(|variable| variable == index || self.is_fixed(variable))
        {
            let formula = Binder::new(|at| value.substitute(|term| (term == index).then_some(at)));
            let mut formulas = self.formulas.borrow_mut();
            if formulas.len() < MOST_FORMULAS && !formulas.contains(&formula) {
                formulas.push(formula);
            }
        }
    }

    /// Whether `term` has the same value in every turn.
    fn is_fixed(&self, term: Term) -> bool {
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
    facts: Vec<Term>,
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
        state.constrain(Term::all(self.facts.iter().copied()));
        state
    }
}

impl Attempt<'_> {
    /// The strongest invariant at hand that covers `arrival`.
    pub(super) fn first_invariant(&mut self, scope: &Scope, arrival: &State) -> Progress<Invariant> {
        let mut invariant =
            Invariant { template: arrival.clone(), variables: Vec::new(), facts: Vec::new(), guide: Guide::default() };
        match self.weaken(scope, &mut invariant, arrival, true)? {
            Absorbed::OtherShape => Err(Halt::because("this state cannot be generalised", arrival.location())),
            _ => Ok(invariant),
        }
    }

    /// Weakens `invariant` as far as it takes to cover `arrival` too.
    pub(super) fn absorb(&mut self, scope: &Scope, invariant: &mut Invariant, arrival: &State) -> Progress<Absorbed> {
        self.weaken(scope, invariant, arrival, false)
    }

    fn weaken(
        &mut self,
        scope: &Scope,
        invariant: &mut Invariant,
        arrival: &State,
        is_first: bool,
    ) -> Progress<Absorbed> {
        let known: FxHashSet<Term> = invariant.variables.iter().copied().collect();
        let (mut arrived, mut variables, mut changes, mut fixed) =
            (Values::default(), Vec::new(), Vec::new(), Vec::new());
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

        if self.strategy.is_thorough {
            variables.iter().for_each(|variable| scope.note_formula(*variable, arrived[variable]));
        }
        let lost: FxHashSet<Term> =
            known.iter().filter(|old| !arrived.contains_key(old)).flat_map(|&old| variables_of(old)).collect();
        let mut facts = invariant.facts.clone();
        facts.retain(|&fact| lost.is_empty() || !variables_of(fact).iter().any(|variable| lost.contains(variable)));
        let guide = Guide::new(self.strategy.is_thorough, fixed, &unified, scope.formulas.borrow().clone());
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
        *invariant = Invariant { template: unified.state, variables, facts, guide };
        Ok(Absorbed::Weakened)
    }
}
