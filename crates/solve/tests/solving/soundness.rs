//! Conditions that a hidden model satisfies are never refuted, and a witness satisfies all that was assumed.

use beanproof_solve::{Answer, Path};
use beanproof_term::Term;

use crate::expressions::Generator;
use crate::{solver, solver_with};

#[test]
fn facts_and_ranges_allow_the_hidden_model() {
    for seed in 0..20_000 {
        let (mut generator, mut path) = (Generator::new(seed), Path::default());
        let conditions = [0, 1, 2, 0, 1, 2, 0, 0].map(|depth| generator.fact(depth));
        for condition in conditions {
            assert_ne!(path.implied(condition), Some(false), "seed {seed}: {condition:?}");
            path.assume(condition);
        }
        for condition in conditions {
            assert_eq!(
                (path.implied(condition), path.implied(condition.negated())),
                (Some(true), Some(false)),
                "seed {seed}"
            );
        }
        for sample in generator.made.iter().filter(|sample| sample.value.sort().is_integer()) {
            let (low, high) = path.range(sample.term);
            assert!((low..=high).contains(&sample.value.bits()), "seed {seed}: {sample:?}");
        }
        for sample in generator.made.iter().filter(|sample| sample.value.sort().is_floating()) {
            let ((low, high, nan), value) = (path.float_range(sample.term), sample.value.to_f64());
            assert!(if value.is_nan() { nan } else { (low..=high).contains(&value) }, "seed {seed}: {sample:?}");
        }
    }
}

#[test]
fn the_solver_allows_the_hidden_model() {
    for (mut solver, seeds) in [(solver(), 0..200), (solver_with("no-such-z3"), 200..3000)] {
        let (mut checks, mut witnesses) = (0, 0);
        for seed in seeds {
            let (mut generator, mut path) = (Generator::new(seed), Path::default());
            let conditions = [2, 1, 0, 2, 1, 0].map(|depth| generator.fact(depth));
            for count in 1..=conditions.len() {
                path.assume(conditions[count - 1]);
                let answer = solver.check(&mut path, 0);
                assert_ne!(answer, Answer::Unsat, "seed {seed}: {:#?}", &conditions[..count]);
                assert_eq!(answer == Answer::Sat, path.witness().is_some());
                checks += 1;
                if let Some(witness) = path.witness() {
                    assert!(conditions[..count].iter().all(|&condition| witness.satisfies(condition)), "seed {seed}");
                    witnesses += 1;
                }
            }
        }

        assert!(witnesses * 2 > checks);
    }
}

#[test]
fn an_infeasible_path_still_answers_for_what_it_assumed() {
    let x = Term::variable(0, beanproof_lang::Primitive::Int);
    let mut path = crate::path_of(&[x.less(Term::int(0)), Term::int(5).less(x)]);
    assert_eq!(path.implied(Term::int(5).less(x)), Some(true));
    assert!(path.witness().is_none());
    assert_eq!(solver_with("no-such-z3").check(&mut path, 0), Answer::Unsat);
}
