//! Simplified terms keep Java's meaning, and reach the shapes that the interpreter relies on.

mod expressions;

use beanproof_lang::{Arith, Primitive};
use beanproof_term::{Const, Model, Term, concrete};
use expressions::Generator;

fn int(id: u32) -> Term {
    Term::variable(id, Primitive::Int)
}

fn text(id: u32) -> Term {
    Term::sequence_variable(id, Primitive::Char)
}

#[test]
fn simplification_keeps_the_value_and_bounds_hold_it() {
    for seed in 0..30_000 {
        let mut generator = Generator::new(seed);
        generator.fact(1 + (seed % 4) as u32);
        for sample in &generator.made {
            let value = generator.model.eval(sample.term);
            let both_nan = value.to_f64().is_nan() && sample.value.to_f64().is_nan();
            assert!(value == sample.value || both_nan, "seed {seed}: {value:?} for {sample:?}");
            assert!(sample.term.bounds().contains(value.bits()), "seed {seed}: {sample:?}");
        }
    }
}

#[test]
fn operators_follow_the_language_specification() {
    assert_eq!(concrete::int(Arith::Div, i32::MIN, -1), i32::MIN);
    assert_eq!(concrete::int(Arith::Rem, -7, 2), -1);
    assert_eq!(concrete::int(Arith::Shl, 1, 33), 2);
    assert_eq!(concrete::long(Arith::Ushr, -1, -1), 1);
    assert_eq!(concrete::double(Arith::Rem, -5.0, 3.0), -2.0);
    assert_eq!(concrete::convert(Const::Double(f64::NAN), Primitive::Long), Const::Long(0));
    assert_eq!(concrete::convert(Const::Float(1e20), Primitive::Byte), Const::Int(-1));
    // Rounding to double first would give the float below.
    assert_eq!(
        concrete::convert(Const::Long((1 << 60) + (1 << 36) + 1), Primitive::Float).to_f64() as i64,
        (1 << 60) + (1 << 37)
    );
}

#[test]
fn bytecode_idioms_fold() {
    let (x, y, c) = (int(0), int(1), Term::variable(2, Primitive::Char));
    let [minus_one, zero, one] = [-1, 0, 1].map(Term::int);
    let with = |term: Term, op, constant| term.arith(op, Term::int(constant));
    let [a, b] = [0, 1].map(|id| Term::variable(id, Primitive::Long));
    let order = a.less(b).ite(minus_one, a.equals(b).ite(zero, one));
    let (high, low) = (with(c, Arith::Shr, 8).convert(Primitive::Byte), c.convert(Primitive::Byte));
    for (built, expected) in [
        (order.less(zero), a.less(b)),
        (order.equals(zero), a.equals(b)),
        (x.less(y).ite(one, zero).equals(zero), y.less_eq(x)),
        (x.plus(one).plus(one), x.plus(Term::int(2))),
        (x.plus(y).minus(x), y),
        (x.less(x.plus(one)), x.less(Term::int(i32::MAX))),
        (Term::int(4).less(x), Term::int(5).less_eq(x)),
        (with(x, Arith::And, 15).less(Term::int(16)), Term::bool(true)),
        (with(c, Arith::And, 0xffff).convert(Primitive::Char), c),
        (with(with(c, Arith::Shl, 1), Arith::Shr, 1), c),
        (with(with(high, Arith::And, 0xff), Arith::Shl, 8).arith(Arith::Or, with(low, Arith::And, 0xff)), c),
        (x.convert(Primitive::Long).convert(Primitive::Int), x),
    ] {
        assert_eq!(built, expected);
    }
}

#[test]
fn a_million_levels_need_no_native_stack() {
    let (x, mut deep, mut expected) = (int(0), int(1), 0_i32);
    for _ in 0..500_000 {
        deep = deep.arith(Arith::Xor, x).plus(Term::int(3));
        expected = (expected ^ 77).wrapping_add(3);
    }
    let mut model = Model::default();
    model.set(x, Const::Int(77));
    assert_eq!(model.eval(deep), Const::Int(expected));
    assert_eq!(
        deep.substitute(|term| term.node().is_variable().then(|| Term::constant(model.eval(term)))),
        Term::int(expected)
    );
    assert!(format!("{deep:?}").contains('…'));
    let stores = (0..100_000).fold(text(0), |sequence, at| sequence.store(Term::int(at), Term::int(at)));
    assert_eq!(model.eval(stores.select(x)), Const::Int(77));
}

#[test]
fn nested_binders_do_not_capture_and_are_built_the_same_at_any_depth() {
    let length = Term::length_variable(0);
    // For each index, the next index that holds the same character.
    let next_same = || {
        Term::tabulate(Primitive::Int, |i| {
            Term::first(i.plus(Term::int(1)), length, |j| text(0).select(j).equals(text(0).select(i)))
        })
    };
    let outside = next_same();
    let first_unique = Term::first(Term::int(0), length, |i| outside.select(i).equals(length));
    assert_eq!(first_unique, Term::first(Term::int(0), length, |i| next_same().select(i).equals(length)));
    let mut model = Model::default();
    model.set(length, Const::Int(5));
    "xyzyx".bytes().zip(0..).for_each(|(letter, at)| model.set_cell(text(0), at, Const::Int(letter.into())));
    assert_eq!(model.eval_sequence(outside, 5), [4, 3, 5, 5, 5].map(Const::Int));
    assert_eq!(model.eval(first_unique), Const::Int(2));
}

#[test]
fn searches_and_hashes_skip_runs_of_default_cells() {
    let length = Term::length_variable(0);
    let mut model = Model::default();
    model.set(length, Const::Int(i32::MAX));
    model.set_cell(text(0), 2_000_000_000, Const::Int(33));
    let is_bang = |at| text(0).select(at).equals(Term::int(33));
    assert_eq!(model.try_eval(Term::first(Term::int(0), length, is_bang)), Some(Const::Int(2_000_000_000)));
    assert_eq!(
        model.try_eval(Term::first(Term::int(0), length, |i| is_bang(length.minus(i)))),
        Some(Const::Int(147_483_647))
    );
    assert_eq!(model.try_eval(Term::first(Term::int(0), length, |i| is_bang(i.arith(Arith::Rem, Term::int(7))))), None);

    model.set(length, Const::Int(1000));
    model.set_cell(text(0), 400, Const::Int(7));
    let cells = model.eval_sequence(text(0), 1000);
    let hash = cells.iter().fold(0_i32, |hash, cell| hash.wrapping_mul(31).wrapping_add(cell.bits() as i32));
    assert_eq!(model.eval(text(0).polynomial_hash(length)), Const::Int(hash));
}

#[test]
fn a_search_that_cannot_skip_gives_up() {
    let length = Term::length_variable(0);
    let mut model = Model::default();
    model.set(length, Const::Int(i32::MAX));
    let is_bang = |at: Term| text(0).select(at.arith(Arith::Mul, at)).equals(Term::int(33));
    let search = Term::first(Term::int(0), length, is_bang);
    assert_eq!([model.try_eval(search), model.try_eval(search.plus(length))], [None; 2]);
    assert!(search.bounds().contains(model.eval(search).bits()));
    model.set(length, Const::Int(1000));
    assert_eq!(model.try_eval(search), Some(Const::Int(1000)));
}

#[test]
fn binders_nest_to_any_depth() {
    let length = Term::length_variable(0);
    let mut model = Model::default();
    model.set(length, Const::Int(5));
    // The first index from `start` on that is at least `start`, which is `start`.
    fn nested(start: Term, length: Term, depth: u32) -> Term {
        Term::first(start, length, |at| start.less_eq(if depth == 0 { at } else { nested(at, length, depth - 1) }))
    }
    assert_eq!(model.try_eval(nested(Term::int(3), length, 100)), Some(Const::Int(3)));
    let mut indices = Term::tabulate(Primitive::Int, |at| at);
    for _ in 0..200 {
        indices = Term::tabulate(Primitive::Int, |i| Term::first(i, length, |j| i.less_eq(indices.select(j))));
    }
    assert_eq!(model.eval_sequence(indices, 5), [0, 1, 2, 3, 4].map(Const::Int));
}
