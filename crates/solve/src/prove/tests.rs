//! Each tactic alone: it never refutes what a hidden model satisfies, and it proves what it is there for.

use std::time::{Duration, Instant};

use beanproof_lang::{Arith, MathClass, MathFn, Primitive};
use beanproof_term::{Comparison, Const, Model, Sort, Term};

use super::elimination::Sum;
use super::*;
use crate::expressions::Generator;
use crate::float_range::float_of;

fn effort(level: u32) -> Effort {
    Effort { level, deadline: Instant::now() + Duration::from_secs(600) }
}

/// Conditions that hold under the hidden model, many of them only just, on the terms and among them.
fn facts(generator: &mut Generator) -> Vec<Term> {
    let mut facts = [2, 1, 2].map(|depth| generator.fact(depth)).to_vec();
    let ty = generator.any_type();
    let numbers = [0, 0, 0].map(|depth| generator.number(ty, depth).term);
    let operators = [Arith::Add, Arith::Sub, Arith::Mul, Arith::Div, Arith::Rem];
    let op = operators[generator.rng.usize(..5)];
    let mut terms: Vec<_> = generator.made.iter().map(|sample| sample.term).collect();
    terms.retain(|term| term.sort() != Sort::Bool);
    terms.extend([(0, 1), (0, 2), (2, 1), (2, 0)].map(|(a, b)| numbers[a].arith(op, numbers[b])));
    let recast = |term: Term| if term.sort().is_floating() { term.to_bits() } else { term.from_bits() };
    terms.extend(numbers[..2].iter().copied().map(recast));
    for _ in 0..12 {
        let a = terms[terms.len() - 1 - generator.rng.usize(..terms.len()).min(generator.rng.usize(..terms.len()))];
        let alike = terms.iter().copied().filter(|b| b.sort() == a.sort()).collect::<Vec<_>>();
        let b = match generator.rng.u8(..4) {
            0 => Term::constant(generator.model.eval(a)),
            _ => alike[generator.rng.usize(..alike.len())],
        };
        let test = a.compare([Comparison::Equal, Comparison::Less, Comparison::LessEq][generator.rng.usize(..3)], b);
        facts.push(if generator.model.satisfies(test) { test } else { test.negated() });
    }
    facts
}

/// Whether the hidden model lies in the case, and in all that narrowing and the inequalities make of it.
fn keeps(network: &Network, case: &mut Case, model: &Model) -> bool {
    let holds =
        |case: &Case| network.terms.iter().zip(&case.ranges).all(|(&term, range)| range.contains(model.eval(term)));
    holds(case) && {
        assert!(network.narrow(case).is_some() && holds(case), "narrowing lost the model");
        Relations::of(network, case).and_then(|system| system.solve(|_| 0, network.fuel)).is_some()
    }
}

#[test]
fn some_case_always_keeps_the_hidden_model() {
    for seed in 0..6_000 {
        let mut generator = Generator::new(seed);
        let query = Query::new(&facts(&mut generator)).unwrap();
        let fuel = Fuel(Cell::new(i64::MAX));
        let network = Network::new(&query, &fuel);
        let tactic = if seed % 8 < 6 { Tactic::Relations } else { Tactic::Bisection };
        let mut open = vec![network.whole(&query)];
        for _ in 0..30 {
            open.retain_mut(|case| keeps(&network, case, &generator.model));
            assert!(!open.is_empty(), "seed {seed}: {:#?}", query.constraints);
            let splits = open.iter().map(|case| split::cases(&network, case.clone(), &Model::default(), tactic));
            let Some(parts) = splits.collect::<Option<Vec<_>>>().filter(|parts| parts.len() < 8) else { break };
            open = parts.concat();
        }
    }
}

#[test]
fn elimination_agrees_with_trying_every_point() {
    let mut refuted = 0;
    for seed in 0..3_000 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut row = |_| Sum {
            parts: (0..3).map(|at| (at, rng.i128(-4..=4))).filter(|part| part.1 != 0).collect(),
            constant: rng.i128(-6..=6),
        };
        let rows = [0; 5].map(&mut row);
        let mut system = elimination::System::new(vec![beanproof_term::Interval::new(-3, 3); 3]);
        rows.iter().for_each(|row| system.add(row.clone()));
        if system.solve(|_| 0, &Fuel(Cell::new(i64::MAX))).is_none() {
            let value = |row: &Sum, point: i128| {
                row.constant
                    + row.parts.iter().map(|part| part.1 * (point / 7_i128.pow(part.0 as u32) % 7 - 3)).sum::<i128>()
            };
            assert!(!(0..343).any(|point| rows.iter().all(|row| value(row, point) >= 0)), "seed {seed}");
            refuted += 1;
        }
    }
    assert!(refuted > 1_000);
}

#[track_caller]
fn proves(tactic: Tactic, premises: &[Term], conclusion: Term) {
    let query = Query::new(&[premises, &[conclusion.negated()]].concat()).expect("ranges alone do not prove it");
    assert!(matches!(decide(&query, &Model::default(), tactic, effort(2)), Some(Outcome::Unsat)), "{conclusion:?}");
}

fn between(low: Term, term: Term, high: Term) -> Term {
    low.less_eq(term).and(term.less_eq(high))
}

#[test]
fn proves_facts_about_indices() {
    let [low, high, length] = [0, 1, 2].map(|id| Term::variable(id, Primitive::Int));
    let [zero, one, two] = [0, 1, 2].map(Term::int);
    let ordered = [between(zero, low, high), high.less(length)];
    proves(Tactic::Relations, &ordered, low.plus(one).less_eq(length));
    proves(Tactic::Relations, &ordered, between(low, low.plus(high).arith(Arith::Ushr, one), high));
    proves(Tactic::Relations, &ordered, between(low, low.plus(high.minus(low).arith(Arith::Div, two)), high));
    proves(Tactic::Relations, &ordered, low.plus(one).arith(Arith::Rem, length).less(length));
    proves(Tactic::Relations, &ordered, between(zero, length.minus(one).minus(low), length));
    let middle = between(low, low.plus(high).arith(Arith::Div, two), high);
    proves(Tactic::Relations, &[ordered[0], ordered[1], length.less(Term::int(1 << 30))], middle);
    let overflow = Query::new(&[ordered[0], ordered[1], middle.negated()]).unwrap();
    assert!(matches!(decide(&overflow, &Model::default(), Tactic::Relations, effort(2)), Some(Outcome::Sat(_))));
}

#[test]
fn proves_that_digits_add_up() {
    let number = Term::variable(0, Primitive::Long);
    let digits = (0..19).map(|power| Term::long(10_i64.pow(power)));
    let parts =
        digits.map(|unit| number.arith(Arith::Div, unit).arith(Arith::Rem, Term::long(10)).arith(Arith::Mul, unit));
    proves(Tactic::Relations, &[], parts.fold(Term::long(0), Term::plus).equals(number));
}

#[test]
fn proves_facts_about_floats() {
    for ty in [Primitive::Float, Primitive::Double] {
        let [x, y, z] = [0, 1, 2].map(|id| Term::variable(id, ty));
        let number = |value| Term::constant(float_of(Sort::of(ty), value));
        let finite = [x, y, z].map(|term| between(number(-1e30), term, number(1e30)));
        let with = |premise| [finite[0], finite[1], finite[2], premise];
        proves(Tactic::Relations, &with(number(0.0).less_eq(y)), x.less_eq(x.plus(y)));
        proves(Tactic::Relations, &with(x.less(y)), x.plus(z).less_eq(y.plus(z)));
        proves(Tactic::Relations, &with(x.less(y)), number(0.0).less(y.minus(x)));
        let ratio = x.arith(Arith::Div, y);
        proves(Tactic::Relations, &with(between(number(1.0), x, y)), ratio.less_eq(number(1.0)));
        let logistic = number(3.9).arith(Arith::Mul, x).arith(Arith::Mul, number(1.0).minus(x));
        let unit = |term| between(number(0.0), term, number(1.0));
        proves(Tactic::Bisection, &[unit(x)], unit(logistic));
    }
    let x = Term::variable(0, Primitive::Double);
    let [sine, cosine] = [MathFn::Sin, MathFn::Cos].map(|function| Term::math(MathClass::Math, function, &[x]));
    let [zero, limit, ten] = [0.0, 1.42, 10.0].map(|value| Term::constant(Const::Double(value)));
    proves(Tactic::Bisection, &[between(zero, x, ten)], sine.plus(cosine).less(limit));
}
