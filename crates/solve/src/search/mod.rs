//! Looks for a model by trying values. It is seeded, and never shows that there is none.

mod descent;
mod invert;

use beanproof_lang::Primitive;
use beanproof_term::{Const, Interval, Model, Node, Sort, Term};
use fastrand::Rng;

use crate::domain::{Domain, key, value_at};
use crate::effort::Effort;
use crate::float_range::float_of;
use crate::graph::{as_cell, assign};
use crate::query::Query;

/// How many constraints the first, short search repairs before it starts again, and how often it starts.
const REPAIRS: usize = 6;
const ROUNDS: u32 = 3;
/// The nodes that it may evaluate at effort 0.
const WORK: usize = 100_000;

pub struct Search<'a> {
    query: &'a Query,
    effort: Effort,
    rng: Rng,
    /// The path's last model.
    start: Model,
    model: Model,
    /// The numbers that the query mentions.
    constants: Vec<Const>,
    /// How many more nodes the current inversion may visit.
    fuel: u32,
    /// Whether an inversion that reaches a cell sets the default of its sequence.
    filling: bool,
}

impl<'a> Search<'a> {
    pub fn new(query: &'a Query, start: &Model, effort: Effort) -> Self {
        let constants = query.nodes.iter().filter_map(|term| term.as_const()).collect();
        let rng = Rng::with_seed(effort.level.into());
        Self { query, effort, rng, start: start.clone(), model: start.clone(), constants, fuel: 0, filling: false }
    }

    /// Makes a few repairs to the path's last model, which is all that most new conditions need.
    pub fn repair_briefly(&mut self) -> Option<Model> {
        self.restart(false);
        self.repair_from(self.model.clone())
    }

    /// Repairs one broken constraint after another, from the path's last model.
    pub fn repair(&mut self) -> Option<Model> {
        let until = self.effort.until(0.5);
        let mut work = WORK * self.effort.scale() as usize;
        for round in 0..ROUNDS * self.effort.scale() {
            self.restart(round >= ROUNDS);
            let repairs = REPAIRS + self.query.constraints.len().min(200) + round.min(40) as usize;
            for _ in 0..repairs {
                if !self.repair_one() {
                    return Some(self.model.clone());
                }
                work = work.checked_sub(self.query.nodes.len())?;
                if until.is_reached() {
                    return None;
                }
            }
        }
        None
    }

    /// Repairs a model that came close.
    pub fn repair_from(&mut self, model: Model) -> Option<Model> {
        self.model = model;
        (0..REPAIRS).any(|_| !self.repair_one()).then(|| self.model.clone())
    }

    /// Works on one broken constraint, and tells whether there was one.
    fn repair_one(&mut self) -> bool {
        let constraints = self.query.constraints.iter().copied();
        let broken: Vec<_> = constraints.filter(|&constraint| !self.model.satisfies(constraint)).collect();
        self.rng.choice(broken).inspect(|&constraint| self.make_true(constraint)).is_some()
    }

    /// Goes back to the first model, with each input in its domain, and some chosen anew if `scatter` is set.
    fn restart(&mut self, scatter: bool) {
        self.model = self.start.clone();
        let share = if scatter { self.rng.f64() * 1.5 } else { 0.0 };
        for &input in &self.query.inputs {
            let domain = self.query.domain(input);
            if self.rng.f64() < share {
                let value = self.sample(input);
                self.set(input, value);
            } else if !domain.contains(key(self.model.eval(input))) {
                assign(&mut self.model, input, plainest(input, &domain));
            }
        }
    }

    /// Gives an input the value in its domain that is closest to `value`.
    fn set(&mut self, input: Term, value: Const) {
        let nearest = self.query.domain(input).nearest(key(value));
        assign(&mut self.model, input, if nearest == key(value) { value } else { value_at(input.sort(), nearest) });
    }

    /// A value worth trying for `term`: small, at an edge, near one of the query's constants, or anything.
    fn sample(&mut self, term: Term) -> Const {
        let sort = term.sort();
        let bounds = self.query.domain(term).bounds;
        let sign = if self.rng.bool() { 1.0 } else { -1.0 };
        let kind = if matches!(term.node(), Node::Length(_)) { self.rng.u8(0..5) } else { self.rng.u8(0..12) };
        let number = match kind {
            0 | 1 => self.rng.i32(-3..=10).into(),
            2 => sign * self.rng.f64() * 100.0,
            3 | 4 if let Some(constant) = self.rng.choice(&self.constants) => {
                constant.to_f64() + [0.0, 0.0, sign, sign * self.rng.f64()][self.rng.usize(0..4)]
            }
            5 => return value_at(sort, if self.rng.bool() { bounds.low } else { bounds.high }),
            6 => return value_at(sort, self.rng.i64(bounds.low..=bounds.high)),
            7 => sign * f64::from(self.rng.i32(-8..64)).exp2(),
            8 if sort.is_floating() => sign * [0.0, 1.0, 0.5, f64::INFINITY, f64::MAX, 5e-324][self.rng.usize(0..6)],
            9 if sort.is_floating() => sign * self.rng.f64(),
            10 if sort.is_floating() => sign * self.rng.f64() * 10.0,
            _ => sign * (self.rng.f64() * 20.0 - 4.0).exp2(),
        };
        number_of(sort, number)
    }
}

/// The value of a numeric sort that is closest to `number`.
fn number_of(sort: Sort, number: f64) -> Const {
    match sort {
        Sort::Int => Const::Int(number.round() as i32),
        Sort::Long => Const::Long(number.round() as i64),
        _ => float_of(sort, number),
    }
}

/// The member of an input's domain that a reader would find simplest: small, whole, or a letter.
pub fn plainest(input: Term, domain: &Domain) -> Const {
    let sort = input.sort();
    let is_text = as_cell(input).is_some_and(|(sequence, _)| sequence.element() == Primitive::Char);
    let nearest = value_at(sort, domain.nearest(if is_text { b'a'.into() } else { 0 }));
    if !sort.is_floating() {
        return nearest;
    }
    let (number, sign) = (nearest.to_f64(), nearest.to_f64().signum());
    let beyond = domain.clip(if sign < 0.0 {
        Interval::new(i64::MIN, key(nearest))
    } else {
        Interval::new(key(nearest), i64::MAX)
    });
    let farthest = value_at(sort, if sign < 0.0 { beyond.low } else { beyond.high }).to_f64();
    let candidates = [0.0, number.abs().ceil() * sign, (number + farthest) / 2.0].map(|number| float_of(sort, number));
    candidates.into_iter().find(|&value| domain.contains(key(value))).unwrap_or(nearest)
}
