//! Integers: long simple paths, arithmetic that needs Z3, and tables.

use beanproof_lang::{Arith, Primitive};
use beanproof_solve::{Answer, Path};
use beanproof_term::Term;

use crate::{path_of, refuted, solved, solver_with};

fn int(id: u32) -> Term {
    Term::variable(id, Primitive::Int)
}

fn with(term: Term, op: Arith, constant: i32) -> Term {
    term.arith(op, Term::int(constant))
}

#[test]
fn long_simple_paths_are_decided_by_ranges_alone() {
    let text = Term::sequence_variable(0, Primitive::Char);
    let branches: [&dyn Fn(i32) -> Term; 4] = [
        &|i| Term::int(i).less(int(0)),
        &|i| Term::int(5).less(int(i as u32)),
        &|i| int(0).minus(Term::int(i)).equals(Term::int(0)).negated(),
        &|i| text.select(Term::int(i)).equals(Term::int(33)),
    ];
    for branch in branches {
        let (mut solver, mut path) = (solver_with("no-such-z3"), Path::default());
        for condition in (0..100_000).map(branch) {
            let mut other = path.clone();
            other.assume(condition.negated());
            path.assume(condition);
            assert_eq!([solver.check(&mut other, 0), solver.check(&mut path, 0)], [Answer::Sat, Answer::Sat]);
        }
        assert_eq!(solver.stats().by_ranges, solver.stats().queries);
    }
}

#[test]
fn simple_conditions_need_no_z3() {
    let (x, y, length) = (int(0), int(1), Term::length_variable(2));
    let cell = Term::sequence_variable(3, Primitive::Char).select(x);
    let mut solver = solver_with("no-such-z3");
    for conditions in [
        vec![Term::int(5).less(x), with(x, Arith::Rem, 2).equals(Term::int(1))],
        vec![x.less(y), Term::int(10).less(x), x.plus(y).equals(Term::int(100))],
        vec![with(x, Arith::And, 0xf0).equals(Term::int(0x30)), with(x, Arith::Shr, 8).equals(Term::int(7))],
        vec![Term::int(2).less(x), x.less(length), cell.equals(Term::int(33))],
    ] {
        assert_eq!(solver.check(&mut path_of(&conditions), 0), Answer::Sat, "{conditions:?}");
    }
    assert_eq!(solver.check(&mut path_of(&[x.less(y), x.plus(Term::int(1)).less(x)]), 0), Answer::Unsat);
    assert_eq!(solver.check(&mut path_of(&[x.less(y), y.less_eq(length), length.equals(x)]), 0), Answer::Unsat);
}

#[test]
fn a_deep_term_is_sliced_without_native_recursion() {
    let deep = (0..500_000).fold(int(1), |deep, _| deep.arith(Arith::Xor, int(0)).plus(Term::int(3)));
    let mut path = path_of(&[
        deep.less(Term::int(0)),
        with(int(0), Arith::Rem, 4).equals(Term::int(9)).or(int(0).equals(Term::int(1))),
    ]);
    assert_ne!(solver_with("no-such-z3").check(&mut path, 0), Answer::Unsat);
    assert_eq!(path.implied(deep.less(Term::int(0))), Some(true));
}

#[test]
fn arithmetic_wraps_around() {
    let (x, y, z, zero) = (int(0), int(1), int(2), Term::int(0));
    solved(&[zero.less(x), zero.less(y), x.plus(y).less(zero)]);
    solved(&[
        Term::int(1).less(x),
        x.less(y),
        y.less(Term::int(1000)),
        x.arith(Arith::Mul, y).equals(Term::int(221 * 3)),
    ]);
    solved(&[x.plus(Term::int(1)).less(x)]);
    refuted(&[x.plus(y).equals(z), z.minus(x).less(y)]);
    // Euclid's subtractions never wrap, though their sums have large factors.
    let (mut a, mut b, mut steps) = (x, y, vec![zero.less(x), zero.less(y)]);
    for _ in 0..12 {
        steps.push(b.less(a));
        (a, b) = (b, a.minus(b));
    }
    solved(&steps);
    refuted(&[&steps[..], &[b.less(zero)]].concat());
    refuted(&[with(with(x, Arith::Div, 10), Arith::Mul, 10).plus(with(x, Arith::Rem, 10)).equals(x).negated()]);
    refuted(&[x.arith(Arith::Xor, y).arith(Arith::Xor, x).equals(y).negated()]);
    let (long, thousand) = (Term::variable(0, Primitive::Long), Term::long(1000));
    refuted(&[Term::long(0).less(long), long.less_eq(long.arith(Arith::Div, thousand))]);
}

/// A property of a `char`, through two levels of tables as in `CharacterData00`.
fn category(unit: Term) -> Term {
    let mut rng = fastrand::Rng::with_seed(1);
    let blocks: Vec<_> =
        (0..2048).map(|block| Term::int(if block % 50 == 7 { rng.i32(1..64) * 32 } else { 0 })).collect();
    let categories: Vec<_> = (0..2048).map(|at| Term::int(if at < 32 { 0 } else { at / 4 % 29 })).collect();
    let block = Term::list(Primitive::Char, &blocks).select(with(unit, Arith::Shr, 5));
    Term::list(Primitive::Int, &categories).select(block.arith(Arith::Or, with(unit, Arith::And, 31)))
}

#[test]
fn look_ups_on_several_characters_allow_a_hidden_model() {
    let text = Term::sequence_variable(0, Primitive::Char);
    let (mut solver, mut witnesses) = (crate::solver(), 0);
    for seed in 0..150 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut hidden = beanproof_term::Model::default();
        let limit = if seed % 2 == 0 { 0x100 } else { 0x1_0000 };
        (0..3).for_each(|at| hidden.set_cell(text, at, beanproof_term::Const::Int(rng.i32(0..limit))));
        let units = [Term::int(0), Term::int(1), Term::int(2), with(int(0), Arith::And, 1)].map(|at| text.select(at));
        let mut path = path_of(&[units[0].less(Term::int(limit))]);
        for _ in 0..6 {
            let [a, b] = [(); 2].map(|()| units[rng.usize(..4)]);
            let left = [category(a), category(a).plus(a), with(category(a), Arith::Mul, 10)][rng.usize(..3)];
            let right = [Term::constant(hidden.eval(left)), Term::int(rng.i32(0..30)), category(b), b][rng.usize(..4)];
            let test = if rng.bool() { left.equals(right) } else { left.less(right) };
            path.assume(if hidden.satisfies(test) { test } else { test.negated() });
            assert_ne!(solver.check(&mut path, 0), Answer::Unsat, "seed {seed}");
        }
        witnesses += u32::from(path.witness().is_some());
    }
    assert!(witnesses > 75, "{witnesses}");
}

#[test]
fn tables_are_enumerated() {
    let [a, b] = [0, 1].map(|id| Term::variable(id, Primitive::Char));
    let is = |unit, wanted| category(unit).equals(Term::int(wanted));
    let mut solver = solver_with("no-such-z3");
    assert_eq!(solver.check(&mut path_of(&[is(a, 17), Term::int(30_000).less(a)]), 0), Answer::Sat);
    assert_eq!(solver.check(&mut path_of(&[is(a, 17), a.less(Term::int(200))]), 0), Answer::Unsat);
    solved(&[is(a, 17), is(b, 18), a.plus(Term::int(1)).equals(b)]);
    refuted(&[is(a, 17), a.less(b), b.less(Term::int(200)).or(a.equals(b))]);
    let text = Term::sequence_variable(0, Primitive::Char);
    refuted(&[is(text.select(int(0)), 17), is(text.select(int(1)), 18), int(0).equals(int(1))]);
    solved(&[with(int(0), Arith::Ushr, 16).equals(Term::int(1)), is(int(0).convert(Primitive::Char), 17)]);
}
