//! Floats: IEEE's special cases, and functions that only a search can solve.

use std::process::Command;

use beanproof_lang::{Arith, MathClass, MathFn, Primitive};
use beanproof_solve::Answer;
use beanproof_term::{Term, concrete};

use crate::{path_of, refuted, solved, solver};

fn variables() -> [Term; 4] {
    [0, 1, 2, 3].map(|id| Term::variable(id, Primitive::Double))
}

fn number(value: f64) -> Term {
    Term::double(value)
}

fn call(function: MathFn, argument: Term) -> Term {
    Term::math(MathClass::Math, function, &[argument])
}

fn power(base: Term, exponent: Term) -> Term {
    Term::math(MathClass::Math, MathFn::Pow, &[base, exponent])
}

fn times(a: Term, b: Term) -> Term {
    a.arith(Arith::Mul, b)
}

#[test]
fn floats_are_not_reals() {
    let [x, y, ..] = variables();
    solved(&[x.less(y).negated(), y.less_eq(x).negated()]);
    solved(&[x.plus(number(1.0)).equals(x), x.less(number(1e300)), number(0.0).less(x)]);
    solved(&[x.equals(number(0.0)), number(1.0).arith(Arith::Div, x).less(number(0.0))]);
    solved(&[x.arith(Arith::Rem, number(3.0)).equals(number(2.0)), number(4.0).less(x)]);
    solved(&[x.to_bits().equals(Term::long(0x7ff8_0000_0000_0123))]);
    refuted(&[x.less(y), y.less(x)]);
    refuted(&[times(x, x).less(number(0.0))]);
    refuted(&[number(0.0).less(x), x.arith(Arith::Rem, y).less(number(0.0))]);
    refuted(&[number(0.0).less(y), x.plus(y).less(x)]);
}

#[test]
fn rounding_noise_on_a_small_patch_is_found_without_z3() {
    let x = Term::variable(0, Primitive::Float);
    let cube = times(times(x, x), x);
    // Only between 2²⁴ and 2²⁵ can adding 1 add 2.
    let step = cube.plus(Term::float(1.0)).minus(cube);
    let mut path = path_of(&[x.abs().less(Term::float(1000.0)), Term::float(1.5).less(step)]);
    assert_eq!(crate::solver_with("no-such-z3").check(&mut path, 2), Answer::Sat);
}

#[test]
fn proofs_use_only_documented_bounds() {
    let [x, ..] = variables();
    refuted(&[number(1.0).less(call(MathFn::Sin, x))]);
    refuted(&[call(MathFn::Exp, x).less(number(0.0))]);
    refuted(&[number(1.0).less(x), x.less(number(3.0)), number(9.1).less(power(x, number(2.0)))]);
    refuted(&[call(MathFn::Cos, number(0.5)).less(number(0.87))]);
    let logarithm = call(MathFn::Log, x);
    refuted(&[x.less(number(0.0)), logarithm.equals(logarithm)]);
    // The JVM may well return the neighbour of the estimate.
    let neighbour = number(0.5_f64.sin().next_up());
    let mut path = path_of(&[x.equals(number(0.5)), call(MathFn::Sin, x).equals(neighbour)]);
    assert!(matches!(solver().check(&mut path, 1), Answer::Unknown(_)));
}

#[test]
fn search_solves_nonlinear_systems() {
    use MathFn::*;
    let [x, y, z, w] = variables();
    solved(&[call(Sin, x).minus(call(Cos, y)).abs().less(number(1e-9)), number(3.0).less(x), y.less(number(-20.0))]);
    solved(&[call(Exp, x).plus(x).equals(times(y, y).plus(number(40.0))), number(2.0).less(y)]);
    solved(&[times(x, x).plus(times(y, y)).equals(number(25.0)), x.minus(y).equals(number(1.0))]);
    solved(&[power(x, y).equals(z.plus(w)), call(Log, z).equals(call(Tan, w)), number(5.0).less(z), x.less(y)]);
    solved(&[call(Sin, times(x, y)).plus(call(Cos, times(y, z))).plus(call(Sin, times(z, x))).less(number(-2.999))]);
    solved(&[times(x, call(Exp, x)).minus(number(1234.5)).abs().less(number(1e-9))]);
    solved(&[
        x.plus(y).plus(z).sqrt().less(call(Atan, w)),
        power(y, number(2.0)).minus(z).equals(number(10.0)),
        number(100.0).less(times(x, w)),
        call(Log10, x).less(call(Cos, y)),
    ]);
}

#[test]
fn bounds_and_estimates_agree_with_the_real_jvm() {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solving/MathValues.java");
    let output = Command::new("java").arg(source).args(MathFn::NAMED.map(|named| named.1)).output().unwrap();
    assert!(output.status.success() && !output.stdout.is_empty(), "{output:?}");
    let [x, y, ..] = variables();
    let is =
        |term: Term, value: f64| if value.is_nan() { term.equals(term).negated() } else { term.equals(number(value)) };
    let one_side = |term: Term, value: f64| {
        if value < 0.0 { term.less_eq(number(value)) } else { term.less(number(value)).negated() }
    };
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let words: Vec<_> = line.split(' ').collect();
        let (function, _) = MathFn::NAMED.into_iter().find(|named| named.1 == words[0]).unwrap();
        let [a, b, real] = [1, 2, 3].map(|at| f64::from_bits(words[at].parse::<i64>().unwrap() as u64));
        let outcome = is(Term::math(MathClass::Math, function, &[x, y]), real);
        for known in [[is(x, a), is(y, b)], [one_side(x, a), is(y, b)], [is(x, a), one_side(y, b)]] {
            assert_ne!(path_of(&known).implied(outcome), Some(false), "{function:?}({a}, {b}) = {real}");
        }
        for (below, above) in [(0.0, 1.0), (1.0, 0.0), (0.3, 2.7), (3.0, 3.0), (1e-9, 1e-3)] {
            let around = |term: Term, at: f64| number(at - below).less_eq(term).and(term.less_eq(number(at + above)));
            for known in [[around(x, a), is(y, b)], [around(x, a), around(y, b)]] {
                let is_allowed = a.is_nan() || b.is_nan() || path_of(&known).implied(outcome) != Some(false);
                assert!(is_allowed, "{function:?}({a}, {b}) = {real}");
            }
        }
        let estimate = concrete::estimate(function, a, b);
        let is_close = estimate.to_bits().abs_diff(real.to_bits()) <= 4 || (estimate.is_nan() && real.is_nan());
        assert!(is_close, "{function:?}({a}, {b}) = {real}, not {estimate}");
    }
}
