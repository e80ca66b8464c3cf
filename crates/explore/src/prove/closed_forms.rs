//! Guesses from one turn of a loop what each counter, sum and filled array holds after any number of turns.

use super::facts::{Values, instantiate};
use super::invariant::{Invariant, Scope, variables_of};
use beanproof_lang::{Arith, Primitive};
use beanproof_term::{Linear, Node, Sort, Term};

/// Variables that no place holds. They count the turns of a loop.
#[derive(Clone, Copy)]
pub struct Clock {
    pub turns: Term,
    /// `0 + 1 + … + (turns - 1)`.
    pub triangle: Term,
    /// Nothing is ever assumed of this index, so a fact that is shown for it holds of every cell.
    pub any_index: Term,
}

impl Clock {
    pub fn start(self) -> Values {
        [self.turns, self.triangle].map(|variable| (variable, Term::long(0))).into_iter().collect()
    }

    /// The values one turn after `before`.
    pub fn tick(self, before: &Values) -> Values {
        let [turns, triangle] = [self.turns, self.triangle].map(|variable| instantiate(variable, before));
        [(self.turns, turns.plus(Term::long(1))), (self.triangle, triangle.plus(turns))].into_iter().collect()
    }
}

/// That an array is all of `cells`. An invariant uses the fact by putting them in the array's place.
#[derive(Clone)]
pub struct Filling {
    pub array: Term,
    pub cells: Term,
    pub fact: Term,
}

/// What the variables of an invariant are at the loop's entry, and one turn after any state that it covers.
pub struct Turn<'a> {
    pub scope: &'a Scope,
    pub clock: Clock,
    pub first: Values,
    pub next: Values,
}

fn times(one: Term, other: Term) -> Term {
    one.arith(Arith::Mul, other)
}

fn widened(integer: Term) -> Term {
    integer.convert(Primitive::Long)
}

impl Turn<'_> {
    /// Adds the guesses to `invariant`, and tells whether there were any.
    pub fn strengthen(&self, invariant: &mut Invariant) -> bool {
        let fillings: Vec<Filling> = invariant.variables.iter().filter_map(|&array| self.filling(array)).collect();
        let facts = self.about_numbers(&invariant.variables);
        let has_news = !facts.is_empty() || !fillings.is_empty();
        invariant.add_facts(self.scope, facts);
        fillings.into_iter().for_each(|filling| invariant.add_filling(self.scope, filling));
        has_news
    }

    /// What each turn adds to `integer`.
    fn step(&self, integer: Term) -> Term {
        instantiate(integer, &self.next).minus(integer)
    }

    /// The step, if all turns take the same.
    fn steady_step(&self, term: Term) -> Option<Term> {
        term.sort().is_integer().then(|| self.step(term)).filter(|&step| self.scope.is_fixed(step))
    }

    /// By how much the step grows in each turn, if it is a sum of counters.
    fn acceleration(&self, variable: Term) -> Option<Term> {
        let sort = variable.sort();
        let step = Linear::of(sort.is_integer().then(|| self.step(variable))?);
        step.parts.iter().try_fold(Term::integer(sort, 0), |sum, &(part, factor)| {
            let own = self
                .steady_step(part.convert(Primitive::Int))
                .filter(|_| widened(part.convert(Primitive::Int)) == widened(part));
            Some(sum.plus(times(
                own.or_else(|| self.steady_step(part))?.convert(sort.widest_type()),
                Term::integer(sort, factor),
            )))
        })
    }

    fn about_numbers(&self, variables: &[Term]) -> Vec<Term> {
        let Clock { turns, triangle, .. } = self.clock;
        let movements: Vec<(Term, Term, Term)> = variables
            .iter()
            .filter_map(|&variable| {
                let acceleration = self.acceleration(variable)?;
                Some((variable, instantiate(self.step(variable), &self.first), acceleration))
            })
            .filter(|&(_, step, acceleration)| (step.as_integer(), acceleration.as_integer()) != (Some(0), Some(0)))
            .collect();
        let accelerates = movements.iter().any(|movement| movement.2.as_integer() != Some(0));
        // Of counters that count by one, the usual facts say all.
        let is_plain = |&(variable, step, _): &(Term, Term, Term)| {
            matches!(step.as_integer(), Some(1 | -1)) && variable.sort() == movements[0].0.sort()
        };
        if !accelerates && movements.iter().all(is_plain) {
            return Vec::new();
        }
        let mut facts = vec![Term::long(0).less_eq(turns)];
        facts.extend([i32::MAX.into(), u32::MAX.into()].map(|most| turns.less_eq(Term::long(most))));
        if accelerates {
            let doubled = times(turns, turns.minus(Term::long(1)));
            facts.push(triangle.equals(doubled.arith(Arith::Shr, Term::int(1))));
        }
        for (variable, step, acceleration) in movements {
            let position = |ty| {
                let [first, step, acceleration, turns, triangle] =
                    [self.first[&variable], step, acceleration, turns, triangle].map(|term| term.convert(ty));
                variable.convert(ty).equals(first.plus(times(step, turns)).plus(times(acceleration, triangle)))
            };
            facts.push(position(variable.sort().widest_type()));
            // This one holds only if the counter never wraps around, and then it bounds the turns.
            if variable.sort() == Sort::Int && step.as_const().is_some() && acceleration.as_integer() == Some(0) {
                facts.push(position(Primitive::Long));
            }
        }
        facts
    }

    /// For an array of which each turn writes the next cell, with a value that the counters decide.
    fn filling(&self, array: Term) -> Option<Filling> {
        let Node::Store(base, index, value) = self.next.get(&array)?.node() else { return None };
        let direction =
            self.steady_step(index).filter(|step| base == array && matches!(step.as_int(), Some(1 | -1)))?;
        Term::subterms([value], |_| true).iter().all(|part| part.node().binder().is_none()).then_some(())?;
        let counters = variables_of(value).into_iter().filter(|&variable| !self.scope.is_fixed(variable));
        let motion = |counter| Some((counter, *self.first.get(&counter)?, self.steady_step(counter)?));
        let motions: Vec<(Term, Term, Term)> = counters.map(motion).collect::<Option<_>>()?;
        let (start, before) = (instantiate(index, &self.first), self.first[&array]);
        let cells = Term::tabulate(array.element(), |at| {
            let turns = times(at.minus(start), direction);
            let then = |&(counter, first, step): &(Term, Term, Term)| {
                (counter, first.plus(times(step, turns.convert(step.sort().widest_type()))))
            };
            let is_written = match direction.as_int() {
                Some(1) => start.less_eq(at).and(at.less(index)),
                _ => index.less(at).and(at.less_eq(start)),
            };
            is_written.ite(instantiate(value, &motions.iter().map(then).collect()), before.select(at))
        });
        // Floats are compared by their bits, since `==` confuses the zeros.
        let bits = |cell: Term| if cell.sort().is_floating() { cell.to_bits() } else { cell };
        let agree = |at| bits(array.select(at)).equals(bits(cells.select(at)));
        // With the newest cell named, the solver need not see that a formula gives equal results for equal indices.
        let (newest, any) = (index.minus(direction), self.clock.any_index);
        Some(Filling { array, cells, fact: agree(newest).and(any.equals(newest).or(agree(any))) })
    }
}
