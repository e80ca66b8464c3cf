//! Each encoding of each operator against evaluation, on edge values.

use beanproof_lang::Primitive;
use beanproof_term::{Comparison, Rounding, Sort, Unary, concrete};

use super::*;
use crate::expressions::Generator;
use crate::find_z3;

fn edges(ty: Primitive) -> Vec<Const> {
    let floats = [f64::NAN, f64::INFINITY, -0.0, 0.0, 1.0, -2.5, 3.5, 7.0, 5e-324, 2_147_483_648.0, -9.3e18, f64::MAX];
    let integers = [0, 1, -1, 7, -9, 33, 0xff00, i32::MAX.into(), i32::MIN.into(), i64::MAX, i64::MIN];
    let values = if Sort::of(ty).is_floating() {
        floats.map(Const::Double).to_vec()
    } else {
        integers.map(Const::Long).to_vec()
    };
    values.into_iter().map(|value| concrete::convert(value, ty)).collect()
}

/// That `term` is `value`, down to the sign of zero.
fn is(term: Term, value: Const) -> Term {
    match value.sort().is_floating() {
        true if value.to_f64().is_nan() => term.equals(term).negated(),
        true => term.to_bits().equals(Term::constant(value).to_bits()),
        false => term.equals(Term::constant(value)),
    }
}

/// Checks that, on each pair of operands, Z3 finds the evaluated result and no other.
fn check(smt: &mut Smt, encoding: Encoding, cases: &[[Const; 2]], operator: impl Fn(Term, Term, Term) -> Term) {
    let (mut operands, mut results) = (Vec::new(), Vec::new());
    for (case, id) in cases.iter().zip((0..).step_by(2)) {
        let variable = |id, value: Const| {
            let ty = Primitive::ALL[4..].iter().find(|&&ty| Sort::of(ty) == value.sort()).unwrap();
            Term::variable(id, *ty)
        };
        let (a, b) = (variable(id, case[0]), variable(id + 1, case[1]));
        let mut model = Model::default();
        for (variable, value) in [(a, case[0]), (b, case[1])] {
            model.set(variable, value);
            let bits = if value.sort().is_floating() { variable.to_bits() } else { variable };
            operands.push(is(bits, model.eval(bits)));
        }
        let term = operator(a, b, Term::constant(case[1]));
        results.push(is(term, model.eval(term)));
    }
    let deadline = Instant::now() + Duration::from_secs(120);
    let command = match encoding {
        Encoding::Integers | Encoding::Linear => {
            "(check-sat-using (then simplify propagate-values solve-eqs simplify smt))"
        }
        Encoding::BitVectors => "(check-sat-using (then simplify solve-eqs simplify fpa2bv simplify smt))",
    };
    // An empty query gives no ranges, so nothing is folded on the way.
    let mut attempt = Attempt {
        query: &Query::new(&[]).unwrap(),
        enumerator: &mut Enumerator::default(),
        exact_arguments: Vec::new(),
        method: Method { encoding, command, exact: true },
        effort: Effort { level: 8, deadline },
        until: Effort { level: 10, deadline }.until(1.0),
    };
    for (claim, possible) in [(Term::all(results.clone()), true), (Term::all(results.clone()).negated(), false)] {
        let values = smt.call(&mut attempt, &[&operands[..], &[claim]].concat());
        assert_eq!(values.map(|values| values.is_some()), Ok(possible), "{encoding:?}: {:?}", results[1]);
    }
}

fn pairs(left: Primitive, right: Primitive) -> Vec<[Const; 2]> {
    edges(left).into_iter().flat_map(|a| edges(right).into_iter().map(move |b| [a, b])).collect()
}

fn singles(ty: Primitive) -> Vec<[Const; 2]> {
    edges(ty).into_iter().map(|value| [value; 2]).collect()
}

const COMPARISONS: [Comparison; 3] = [Comparison::Equal, Comparison::Less, Comparison::LessEq];

fn new_smt() -> Smt {
    let budget = beanproof_contract::Budget::until(Instant::now() + Duration::from_secs(3600));
    Smt::new(find_z3().unwrap(), budget.into())
}

#[test]
fn integer_operators_agree_with_evaluation() {
    use Arith::*;
    let smt = &mut new_smt();
    for encoding in [Encoding::BitVectors, Encoding::Integers] {
        for ty in [Primitive::Int, Primitive::Long] {
            for op in [Add, Sub, Mul, Div, Rem, Shl, Shr, Ushr, And, Or, Xor] {
                let cases = pairs(ty, if matches!(op, Shl | Shr | Ushr) { Primitive::Int } else { ty });
                check(smt, encoding, &cases, |a, b, _| a.arith(op, b));
                check(smt, encoding, &cases, |a, _, constant| a.arith(op, constant));
            }
            for comparison in COMPARISONS {
                check(smt, encoding, &pairs(ty, ty), |a, b, _| a.compare(comparison, b));
            }
            for &to in &Primitive::ALL[..6] {
                check(smt, encoding, &singles(ty), |a, _, _| a.convert(to));
            }
        }
        let table = Term::list(Primitive::Int, &[5, 5, 0, 9, 9, 9, -2, 4].map(Term::int));
        let indices: Vec<_> = (-2..10).map(|index| [Const::Int(index); 2]).collect();
        check(smt, encoding, &indices, |index, _, _| table.select(index));
    }
}

#[test]
fn float_operators_agree_with_evaluation() {
    let smt = &mut new_smt();
    let encoding = Encoding::BitVectors;
    for (ty, bits) in [(Primitive::Float, Primitive::Int), (Primitive::Double, Primitive::Long)] {
        for op in [Arith::Add, Arith::Sub, Arith::Mul, Arith::Div, Arith::Rem] {
            check(smt, encoding, &pairs(ty, ty), |a, b, _| a.arith(op, b));
        }
        for comparison in COMPARISONS {
            check(smt, encoding, &pairs(ty, ty), |a, b, _| a.compare(comparison, b));
        }
        let roundings = [Rounding::Floor, Rounding::Ceil, Rounding::Even].map(Unary::Round);
        for op in [Unary::Negate, Unary::Abs, Unary::Sqrt]
            .into_iter()
            .chain(roundings)
            .chain(Primitive::ALL.map(Unary::Convert))
        {
            check(smt, encoding, &singles(ty), |a, _, _| a.unary(op));
        }
        check(smt, encoding, &singles(bits), |a, _, _| a.from_bits());
        for from in [Primitive::Int, Primitive::Long] {
            check(smt, encoding, &singles(from), |a, _, _| a.convert(ty));
        }
    }
}

/// Ranges, lemmas and rewritten tables all reach Z3 here, with no search before it to hide a fault in them.
#[test]
fn no_method_refutes_what_a_hidden_model_satisfies() {
    let smt = &mut new_smt();
    let effort = Effort { level: 0, deadline: Instant::now() + Duration::from_secs(600) };
    let mut solved = 0;
    for seed in 0..200 {
        let mut generator = Generator::new(seed);
        let mut conditions = [2, 1, 2, 0].map(|depth| generator.fact(depth)).to_vec();
        // Tied closely to the hidden model, an encoding that is wrong about it has no other solution to offer.
        for input in Query::new(&conditions).expect("ranges allow the hidden model").inputs {
            let value = Term::constant(generator.model.eval(input));
            let near = [input.equals(value), input.equals(input).negated(), input.equals(value.negate())];
            conditions.push(Term::any(near));
        }
        let query = &Query::new(&conditions).expect("ranges allow the hidden model");
        let encodings = [Encoding::BitVectors, Encoding::Integers];
        for &encoding in &encodings[..if query.has_floats() { 1 } else { 2 }] {
            let method = Method { encoding, command: "(check-sat)", exact: seed % 3 == 0 };
            let enumerator = &mut Enumerator::default();
            let mut attempt =
                Attempt { query, enumerator, exact_arguments: Vec::new(), method, effort, until: effort.until(1.0) };
            match smt.refine(&mut attempt, &mut Search::new(query, &Model::default(), effort)) {
                Ok(Some(_)) => solved += 1,
                Err(Undecided::GaveUp | Undecided::Overran) => {}
                Ok(None) => panic!("seed {seed}, {encoding:?}: {conditions:#?}"),
                Err(fault) => panic!("seed {seed}, {encoding:?}: {fault}"),
            }
        }
    }

    assert!(solved > 0);
}
