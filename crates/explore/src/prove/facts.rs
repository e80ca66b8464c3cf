//! Guesses facts about what changes in a loop, and keeps those that a path implies. A wrong guess only costs time.

use super::{Attempt, Progress};
use beanproof_lang::Arith;
use beanproof_solve::{Answer, Path};
use beanproof_term::{Const, Sort, Term};
use beanproof_vm::Unified;
use rustc_hash::FxHashMap;

/// Only this many variables, and as many fixed terms, are compared with each other.
const MOST_RELATED: usize = 8;
const MOST_BOUNDS: usize = 12;

/// A term for each variable.
pub type Values = FxHashMap<Term, Term>;

/// A place that has just become a variable, with the terms that it held in the invariant and in the arrival.
pub struct Change {
    pub variable: Term,
    pub old: Term,
    pub new: Term,
    /// The old term, if it has the same value in every turn.
    pub first: Option<Term>,
}

/// What the variables are compared with.
#[derive(Clone, Default)]
pub struct Guide {
    fixed: Vec<Term>,
    bounds: Vec<Const>,
    is_thorough: bool,
}

pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>, most: usize) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if kept.len() < most && !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

fn is_number(term: &Term) -> bool {
    term.sort().is_integer() || term.sort().is_floating()
}

impl Guide {
    pub fn new(is_thorough: bool, fixed: &[Term], unified: &Unified) -> Self {
        let mut bounds = vec![Const::Int(0)];
        bounds.extend(distinct(unified.lengths.iter().map(|&length| Const::Int(length)), 2));
        if is_thorough {
            bounds.extend(distinct(unified.state.constants_in_code(), MOST_BOUNDS));
            bounds.extend(distinct(unified.constants.iter().take(64).copied(), MOST_BOUNDS / 3));
        }
        Self { fixed: distinct(fixed.iter().copied().filter(is_number), MOST_RELATED), bounds, is_thorough }
    }

    /// Facts that each mention one of the new variables. `path` is the arrival's.
    pub fn candidates(&self, changes: &[Change], variables: &[Term], path: &Path) -> Vec<Term> {
        let related: Vec<Term> = variables.iter().copied().filter(is_number).take(MOST_RELATED).collect();
        let mut facts = Vec::new();
        for (index, change) in changes.iter().enumerate() {
            let variable = change.variable;
            if is_number(&variable) {
                self.about_bounds(change, path, &mut facts);
                if related.contains(&variable) {
                    let others = related.iter().chain(&self.fixed).copied().chain(change.first);
                    others
                        .filter(|other| other.sort() == variable.sort())
                        .for_each(|other| facts.extend(comparisons(variable, other)));
                    facts.extend(changes[..index].iter().take(MOST_RELATED).filter_map(|other| in_step(change, other)));
                }
            }
        }
        let mut facts = distinct(facts, usize::MAX);
        facts.retain(|fact| fact.as_bool().is_none());
        facts
    }

    fn about_bounds(&self, change: &Change, path: &Path, facts: &mut Vec<Term>) {
        let (variable, sort) = (change.variable, change.variable.sort());
        let mut bounds: Vec<Term> = Vec::new();
        if sort.is_floating() {
            facts.push(variable.equals(variable));
            let (low, high, _) = path.float_range(change.new);
            let ends = [low, high].into_iter().filter(|end| self.is_thorough && low < high && end.is_finite());
            let constants = self.bounds.iter().copied().filter(|bound| bound.sort().is_floating() || bound.bits() == 0);
            let all = constants.chain(ends.map(Const::Double));
            bounds.extend(all.map(|bound| Term::constant(bound).convert(sort.widest_type())));
        } else {
            let (low, high) = path.range(change.new);
            let by_type = [change.new.bounds().low, change.new.bounds().high, -1, 1];
            let integers = self.bounds.iter().filter(|bound| bound.sort().is_integer()).map(|bound| bound.bits());
            let all = integers.flat_map(|bound| [bound, bound.wrapping_add(self.is_thorough.into())]).chain(by_type);
            bounds.extend(
                all.chain([low, high].into_iter().filter(|_| low != high)).map(|bound| Term::integer(sort, bound)),
            );
        }
        facts.extend(
            bounds.into_iter().chain(change.first).flat_map(|bound| [bound.less_eq(variable), variable.less_eq(bound)]),
        );
    }

    /// That each cell before some index is within a bound.
    pub fn about_cells(&self, array: Term, variables: &[Term]) -> Vec<Term> {
        let mut facts = Vec::new();
        let cell = |at| array.select(at);
        let sort = cell(Term::int(0)).sort();
        let bounds =
            self.bounds.iter().filter(|bound| bound.sort() == sort).take(3).map(|&bound| Term::constant(bound));
        for &end in variables.iter().chain(&self.fixed).filter(|end| end.sort() == Sort::Int).take(3) {
            let mut for_each_cell = |test: &dyn Fn(Term) -> Term| {
                facts.push(Term::first(Term::int(0), end, |at| test(at).negated()).equals(end))
            };
            for bound in bounds.clone() {
                for_each_cell(&|at| bound.less_eq(cell(at)));
                for_each_cell(&|at| cell(at).less_eq(bound));
            }
        }
        facts
    }
}

fn comparisons(one: Term, other: Term) -> [Term; 4] {
    [one.less_eq(other), one.less(other), other.less_eq(one), other.less(one)]
}

/// If two integers each took a constant step, that they go on doing so together. Wrapping around keeps it true.
fn in_step(one: &Change, other: &Change) -> Option<Term> {
    let sort = one.variable.sort();
    let step = |change: &Change| {
        (sort.is_integer() && change.variable.sort() == sort).then(|| change.new.minus(change.old))?.as_integer()
    };
    let travelled = |change: &Change, factor| {
        Some(change.variable.minus(change.first?).arith(Arith::Mul, Term::integer(sort, factor)))
    };
    Some(travelled(one, step(other)?)?.equals(travelled(other, step(one)?)?))
}

pub fn instantiate(fact: Term, values: &Values) -> Term {
    fact.substitute(|term| values.get(&term).copied())
}

impl Attempt<'_> {
    /// Drops each fact that `path` is not shown to imply, with `values` in place of the variables.
    pub(super) fn keep_true(&mut self, facts: &mut Vec<Term>, values: &Values, path: &Path) -> Progress {
        self.machine.work += 200 * facts.len() as u64;
        let claims: Vec<Term> = facts.iter().map(|&fact| instantiate(fact, values)).collect();
        let mut verdicts: Vec<Option<bool>> = claims.iter().map(|&claim| path.implied(claim)).collect();
        let mut countermodel = path.witness().cloned();
        for index in 0..claims.len() {
            // One model refutes many facts.
            if let Some(model) = countermodel.take() {
                for (claim, verdict) in claims.iter().zip(&mut verdicts).filter(|(_, verdict)| verdict.is_none()) {
                    *verdict = (!model.satisfies(*claim)).then_some(false);
                }
            }
            if verdicts[index].is_none() {
                self.check_allowance()?;
                let mut contrary = path.clone();
                contrary.assume(claims[index].negated());
                let answer = self.checker.check(&mut contrary, self.effort.saturating_sub(1));
                self.doubted |= matches!(answer, Answer::Unknown(_));
                verdicts[index] = Some(matches!(answer, Answer::Unsat));
                countermodel = contrary.witness().cloned();
            }
        }
        let mut verdicts = verdicts.into_iter();
        facts.retain(|_| verdicts.next() == Some(Some(true)));
        Ok(())
    }
}
