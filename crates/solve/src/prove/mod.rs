//! Decides a query by cases, each closed by ranges or by linear inequalities, without Z3.
//!
//! Every split covers all values, so a query whose cases are all empty has no solution. A trial point in each case
//! either is a model, or shows which operators to split next.

mod elimination;
mod float_order;
mod network;
mod relations;
mod split;
#[cfg(test)]
mod tests;

use std::cell::Cell;

use beanproof_term::{Const, Model, Node, Sort, Term, meter};
use fastrand::Rng;

use self::network::{Case, Network};
use self::relations::Relations;
use crate::effort::Effort;
use crate::float_range::float_of;
use crate::graph::assign;
use crate::query::Query;
use crate::range::{Range, number_at, rank};
use crate::solver::Outcome;

/// The work for each tactic at effort 0, in operators applied to ranges and inequalities combined.
const WORK: i64 = 40_000;
/// A model with a longer string is left to Z3, which looks for a short one.
const LONGEST: i64 = 1 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    /// Splits until the operators are linear, or ordered by their operands, and then eliminates variables.
    Relations,
    /// Halves the ranges of the inputs.
    Bisection,
}

const WORK_NANOSECONDS: u64 = 20;

/// What is left of a tactic's work.
struct Fuel(Cell<i64>);

impl Fuel {
    fn spend(&self, work: usize) {
        meter::advance(work as u64 * WORK_NANOSECONDS);
        self.0.set(self.0.get() - work as i64);
    }

    fn is_spent(&self) -> bool {
        self.0.get() <= 0
    }
}

/// Nothing, if a case stays open or the work runs out. Trial points stay near `start`.
pub fn decide(query: &Query, start: &Model, tactic: Tactic, effort: Effort) -> Option<Outcome> {
    let fuel = Fuel(Cell::new(WORK * i64::from(effort.scale())));
    let until = effort.until(0.5);
    let network = Network::new(query, &fuel);
    if tactic == Tactic::Bisection && !network.is_nonlinear() {
        return None;
    }
    let mut whole = network.whole(query);
    if tactic == Tactic::Bisection
        && query.has_floats()
        && network.narrow(&mut whole).is_some()
        && let Some(point) = scatter(query, &network, &whole, start, effort)
    {
        return unless_long(query, point);
    }
    let mut open = vec![network.whole(query)];
    while let Some(mut case) = open.pop() {
        if fuel.is_spent() || until.is_reached() {
            return None;
        }
        if network.narrow(&mut case).is_none() {
            continue;
        }
        let point = match tactic {
            Tactic::Bisection => trial_point(query, &network, &case, start, |_| None),
            Tactic::Relations => {
                let Some(system) = Relations::of(&network, &mut case) else { continue };
                let near = |at: usize| {
                    let input = network.terms.get(at).filter(|input| query.inputs.binary_search(input).is_ok());
                    input.map_or(0, |&input| position(start.eval(input)))
                };
                let Some(values) = system.solve(near, &fuel) else { continue };
                trial_point(query, &network, &case, start, |at| Some(values[at]))
            }
        };
        fuel.spend(network.terms.len());
        if query.is_satisfied_by(&point) {
            return unless_long(query, point);
        }
        open.extend(split::cases(&network, case, &point, tactic)?.into_iter().rev());
    }
    Some(Outcome::Unsat)
}

fn unless_long(query: &Query, model: Model) -> Option<Outcome> {
    let is_long = |&input: &Term| {
        matches!(input.node(), Node::Length(_)) && model.eval(input).bits() - query.range(input).integer.low > LONGEST
    };
    (!query.inputs.iter().any(is_long)).then_some(Outcome::Sat(model))
}

/// Tries points spread evenly over a case, since halving goes deep into one corner before it sees another.
fn scatter(query: &Query, network: &Network, case: &Case, start: &Model, effort: Effort) -> Option<Model> {
    let (mut rng, until) = (Rng::with_seed(effort.level.into()), effort.until(0.2));
    let count = WORK as usize * effort.scale() as usize / (network.terms.len() + 8 * query.inputs.len());
    let mut anywhere = |at: usize| {
        let Range { integer, float } = case.ranges[at];
        let number = float.low + (float.high - float.low) * rng.f64();
        let is_floating = network.terms[at].sort().is_floating();
        if is_floating {
            number.is_finite().then(|| rank(Sort::Double, number))
        } else {
            Some(rng.i64(integer.low..=integer.high))
        }
    };
    let points = (0..count).map(|_| trial_point(query, network, case, start, &mut anywhere));
    points.take_while(|_| !until.is_reached()).find(|point| query.is_satisfied_by(point))
}

/// What stands for a value in inequalities.
fn position(value: Const) -> i64 {
    if value.sort().is_floating() { rank(Sort::Double, value.to_f64()) } else { value.bits() }
}

/// A model with each input in its range: at the position `wanted`, or else in the middle.
fn trial_point(
    query: &Query,
    network: &Network,
    case: &Case,
    start: &Model,
    mut wanted: impl FnMut(usize) -> Option<i64>,
) -> Model {
    let mut model = start.clone();
    for &input in &query.inputs {
        let (at, sort) = (network.place(input), input.sort());
        let ranks = case.ranges[at].ranks(sort);
        let wanted = match wanted(at) {
            Some(position) if sort.is_floating() => rank(sort, number_at(Sort::Double, position).to_f64()),
            Some(position) => position,
            None => split::middle(sort, ranks),
        };
        let value = match ranks.is_empty() {
            true => float_of(sort, f64::NAN),
            false => number_at(sort, wanted.clamp(ranks.low, ranks.high)),
        };
        assign(&mut model, input, value);
    }
    model
}
