//! Moves one input at a time so as to shrink the constraints' branch distance (the alternating variable method).

use beanproof_term::{Comparison, Const, Model, Node, Term, Unary};

use super::{Search, number_of};
use crate::domain::{key, value_at};
use crate::effort::Limit;

/// The nodes that a descent may evaluate at effort 0.
const WORK: i64 = 400_000;
/// How deep the distance looks into conjunctions and disjunctions.
const DEPTH: u32 = 6;
/// The distance of a condition that gives no hint.
const FAR: f64 = 1e3;

/// What one descent has left, and how it measures.
struct Descent {
    work: i64,
    until: Limit,
    /// Whether halving a gap always counts the same. That pins equations down, but clings to those that hold.
    logarithmic: bool,
    distance: f64,
}

impl Descent {
    fn is_over(&self) -> bool {
        self.distance == 0.0 || self.work <= 0
    }
}

impl Search<'_> {
    /// Descends from one starting point after another.
    pub fn descend(&mut self) -> Option<Model> {
        let share = if self.query.has_opaque_floats() {
            4
        } else if self.query.has_floats() {
            2
        } else {
            1
        };
        let work = WORK * i64::from(self.effort.scale()) * share / 4;
        let until = self.effort.until(share as f64 / 6.0);
        let mut descent = Descent { work, until, logarithmic: false, distance: FAR };
        let mut round = 0;
        while descent.work > 0 && !self.query.inputs.is_empty() {
            descent.logarithmic = self.rng.bool();
            // Many a condition holds on scattered patches, which sampling hits sooner than a descent does.
            descent.distance = f64::INFINITY;
            for sample in 0..self.rng.u32(1..40) {
                self.attempt(&mut descent, |search| {
                    search.restart(round + sample > 0);
                    for _ in 0..search.rng.usize(0..=3) {
                        search.repair_one();
                    }
                });
            }
            for _ in 0..8 {
                let before = descent.distance;
                self.sweep(&mut descent);
                if descent.distance > before * 0.99 {
                    break;
                }
            }
            if descent.distance == 0.0 && self.query.is_satisfied_by(&self.model) {
                return Some(self.model.clone());
            }
            round += 1;
        }
        None
    }

    fn sweep(&mut self, descent: &mut Descent) {
        let mut inputs = self.query.inputs.clone();
        self.rng.shuffle(&mut inputs);
        for input in inputs {
            if descent.is_over() {
                return;
            }
            self.slide(descent, input);
            self.attempt(descent, |search| _ = search.repair_one());
            self.attempt(descent, |search| {
                let value = if search.rng.bool() {
                    search.sample(input)
                } else {
                    number_of(input.sort(), search.model.eval(input).to_f64().round())
                };
                search.set(input, value);
                search.repair_one();
            });
        }
    }

    /// A line search on one input: the step doubles after a gain, and shrinks after a loss in both directions.
    fn slide(&mut self, descent: &mut Descent, input: Term) {
        let sort = input.sort();
        // Steps between keys are relative to a float's size, and so never carry it across zero.
        let by_keys = !sort.is_floating() || self.rng.u8(0..4) == 0;
        let size = self.model.eval(input).to_f64().abs().max(1.0);
        let mut step = match (by_keys, sort.is_floating()) {
            (true, true) => f64::from(self.rng.u32(0..sort.bits() - 8)).exp2(),
            (true, false) => f64::from(self.rng.u32(0..6)).exp2(),
            _ => size * self.rng.f64(),
        };
        let mut losses = 0;
        for _ in 0..400 {
            let now = self.model.eval(input);
            let moved = |step: f64| match by_keys {
                true => value_at(sort, key(now).saturating_add(step as i64)),
                false => number_of(sort, now.to_f64() + step),
            };
            if descent.is_over() || losses > 7 || key(moved(step)) == key(now) {
                return;
            }
            let gained =
                [step, -step].into_iter().find(|&step| self.attempt(descent, |search| search.set(input, moved(step))));
            losses = if gained.is_some() { 0 } else { losses + 1 };
            step = match gained {
                Some(step) => step * 2.0,
                None if by_keys && step.abs() > 1.0 => (step / 4.0).abs().max(1.0),
                None => step / 4.0,
            };
        }
    }

    /// Makes a change, and keeps it if it comes closer.
    fn attempt(&mut self, descent: &mut Descent, change: impl FnOnce(&mut Self)) -> bool {
        if descent.is_over() {
            return false;
        }
        let before = self.model.clone();
        change(self);
        descent.work = if descent.until.is_reached() { 0 } else { descent.work - self.query.nodes.len() as i64 - 10 };
        let distances = self
            .query
            .constraints
            .iter()
            .map(|&constraint| self.distance(constraint, true, descent.logarithmic, DEPTH));
        let distance: f64 = distances.sum();
        let gained = distance < descent.distance;
        if gained {
            descent.distance = distance;
        } else {
            self.model = before;
        }
        gained
    }

    /// How far `condition` is from being `wanted`, which is 0 exactly if it is.
    fn distance(&self, condition: Term, wanted: bool, logarithmic: bool, depth: u32) -> f64 {
        let Some(value) = self.model.try_eval(condition) else { return FAR };
        if value.is_true() == wanted {
            return 0.0;
        }
        let part = |condition, wanted| self.distance(condition, wanted, logarithmic, depth - 1);
        match condition.node() {
            Node::Unary(Unary::Negate, inner) => self.distance(inner, !wanted, logarithmic, depth),
            Node::And(a, b) if depth > 0 && wanted => part(a, true) + part(b, true),
            Node::And(a, b) if depth > 0 => part(a, false).min(part(b, false)),
            Node::Compare(comparison, a, b) => {
                let gap = match (self.model.try_eval(a), self.model.try_eval(b)) {
                    _ if comparison == Comparison::Equal && !wanted => 1.0,
                    (Some(a), Some(b)) if a.sort().is_floating() => (a.to_f64() - b.to_f64()).abs(),
                    (Some(a), Some(b)) => a.bits().abs_diff(b.bits()) as f64 + 0.5,
                    _ => f64::NAN,
                };
                match gap {
                    _ if !gap.is_finite() => FAR,
                    // A float's bits grow with its logarithm.
                    _ if logarithmic => (Const::Double(gap).bits() as f64 / (1_u64 << 62) as f64).max(0.9),
                    _ => gap.ln_1p().max(1e-300),
                }
            }
            _ => 1.0,
        }
    }
}
