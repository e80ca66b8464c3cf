//! Random terms, each built together with the value that plain evaluation gives it under one hidden model.

use beanproof_lang::{Arith, MathClass, MathFn, Primitive};
use beanproof_term::{Comparison, Const, Model, Rounding, Sort, Term, Unary, concrete};
use fastrand::Rng;

const INTEGER_OPERATORS: [Arith; 11] = {
    use Arith::*;
    [Add, Sub, Mul, Div, Rem, Shl, Shr, Ushr, And, Or, Xor]
};

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub term: Term,
    pub value: Const,
}

pub struct Generator {
    pub rng: Rng,
    pub model: Model,
    /// The types to compute in.
    types: Vec<Primitive>,
    /// Earlier samples, which later ones share.
    pub made: Vec<Sample>,
}

impl Generator {
    /// Even seeds keep to integers.
    pub fn new(seed: u64) -> Self {
        let types = Primitive::ALL[..if seed.is_multiple_of(2) { 6 } else { 8 }].to_vec();
        let mut generator = Self { rng: Rng::with_seed(seed), model: Model::default(), types, made: Vec::new() };
        for ty in Primitive::ALL {
            for id in 0..2 {
                let value = generator.edge(ty);
                generator.model.set(Term::variable(id, ty), value);
                for at in [generator.rng.i32(-1..7), generator.rng.i32(-128..128)] {
                    let cell = generator.edge(ty);
                    generator.model.set_cell(Term::sequence_variable(0, ty), at, cell);
                }
            }
        }
        generator
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    fn edge(&mut self, ty: Primitive) -> Const {
        let bit = 1_i64 << self.pick(&[1, 2, 4, 7, 8, 15, 16, 24, 31, 32, 53, 63]);
        let (small, any) = (self.rng.i64(-3..=8), self.rng.i64(..));
        let whole = self.pick(&[0, 1, -1, small, small, any, bit, bit.wrapping_sub(1), bit.wrapping_neg()]);
        let special = self.pick(&[f64::NAN, f64::INFINITY, 0.0, 0.5, 2.5, 5e-324, f64::MAX, f32::MAX.into(), 1e-45]);
        let number = self.pick(&[special, -special, whole as f64, small as f64 / 3.0]);
        concrete::convert(if Sort::of(ty).is_floating() { Const::Double(number) } else { Const::Long(whole) }, ty)
    }

    fn constant(&mut self, ty: Primitive) -> Sample {
        let value = self.edge(ty);
        Sample { term: Term::constant(value), value }
    }

    pub fn any_type(&mut self) -> Primitive {
        self.types[self.rng.usize(..self.types.len())]
    }

    /// A number of the sort that holds `ty`.
    pub fn number(&mut self, ty: Primitive, depth: u32) -> Sample {
        let sort = Sort::of(ty);
        let sample = match self.rng.u8(0..if depth == 0 { 4 } else { 16 }) {
            0 => self.constant(ty),
            1 if let Some(&earlier) =
                self.made.iter().rev().filter(|made| made.value.sort() == sort).nth(self.rng.usize(..4)) =>
            {
                earlier
            }
            1..=3 => {
                let term = Term::variable(self.rng.u32(0..2), ty);
                Sample { term, value: self.model.eval(term) }
            }
            4 | 5 => {
                let from = self.any_type();
                let a = self.number(from, depth - 1);
                Sample { term: a.term.convert(ty), value: concrete::convert(a.value, ty) }
            }
            6 | 7 => {
                let (test, below) = (self.condition(depth - 1), self.rng.u32(0..depth));
                let [a, b] = [(); 2]
                    .map(|()| if below == 0 && self.rng.bool() { self.constant(ty) } else { self.number(ty, below) });
                Sample {
                    term: test.term.ite(a.term, b.term),
                    value: if test.value.is_true() { a.value } else { b.value },
                }
            }
            10 => {
                let (sequence, index) = (Term::sequence_variable(0, ty), self.index(depth - 1));
                Sample {
                    term: sequence.select(index.term),
                    value: self.model.cells(sequence).get(index.value.bits() as i32),
                }
            }
            11 if ty == Primitive::Int => self.hash(),
            8 if sort.is_floating() => self.float_function(ty, depth),
            8 => self.cell(ty, depth),
            9 if ty == Primitive::Int => self.search(depth),
            _ => {
                let op = self.pick(if sort.is_floating() { &INTEGER_OPERATORS[..5] } else { &INTEGER_OPERATORS });
                let op = self.pick(&[op, op, Arith::Add, Arith::Sub]);
                let right = if matches!(op, Arith::Shl | Arith::Shr | Arith::Ushr) { Primitive::Int } else { ty };
                let a = self.number(ty, depth - 1);
                let b = if self.rng.bool() { self.constant(right) } else { self.number(right, depth - 1) };
                Sample { term: a.term.arith(op, b.term), value: concrete::arith(op, a.value, b.value) }
            }
        };
        self.made.push(sample);
        sample
    }

    fn float_function(&mut self, ty: Primitive, depth: u32) -> Sample {
        let [a, b] = [(); 2].map(|()| self.number(ty, depth - 1));
        if ty == Primitive::Double && self.rng.bool() {
            let (function, _) = self.pick(&MathFn::NAMED);
            let value = Const::Double(concrete::estimate(function, a.value.to_f64(), b.value.to_f64()));
            return Sample { term: Term::math(MathClass::Math, function, &[a.term, b.term]), value };
        }
        let rounding = self.pick(&[Rounding::Floor, Rounding::Ceil, Rounding::Even]);
        let op = self.pick(&[Unary::Negate, Unary::Sqrt, Unary::Abs, Unary::Round(rounding)]);
        Sample { term: a.term.unary(op), value: concrete::unary(op, a.value) }
    }

    /// An index from -1 to 6.
    fn index(&mut self, depth: u32) -> Sample {
        let a = self.number(Primitive::Int, depth);
        Sample {
            term: a.term.arith(Arith::And, Term::int(7)).minus(Term::int(1)),
            value: Const::Int((a.value.bits() as i32 & 7) - 1),
        }
    }

    /// A read from a list after a store.
    fn cell(&mut self, ty: Primitive, depth: u32) -> Sample {
        let table = self.rng.bool();
        let cells = [(); 5].map(|()| if table { self.constant(ty) } else { self.number(ty, 0) });
        let (at, stored, read) = (self.index(0), self.number(ty, 0), self.index(depth - 1));
        let term = Term::list(ty, &cells.map(|cell| cell.term)).store(at.term, stored.term).select(read.term);
        let cell = if at.value == read.value { Some(&stored) } else { cells.get(read.value.bits() as usize) };
        Sample { term, value: cell.map_or(Const::zero(ty), |cell| concrete::convert(cell.value, ty)) }
    }

    fn byte(&mut self) -> Sample {
        let Sample { term, value } = self.number(Primitive::Int, 0);
        Sample { term: term.convert(Primitive::Byte), value: concrete::convert(value, Primitive::Byte) }
    }

    fn hash(&mut self) -> Sample {
        let (text, length) = (Term::sequence_variable(0, Primitive::Char), self.byte());
        let cells = (0..length.value.bits() as i32).map(|at| self.model.cells(text).get(at).bits() as i32);
        let hash = cells.fold(0, |hash: i32, cell| hash.wrapping_mul(31).wrapping_add(cell));
        Sample { term: text.polynomial_hash(length.term), value: Const::Int(hash) }
    }

    /// A search for `i * step + offset`, narrowed or used as an index, to pass a limit.
    fn search(&mut self, depth: u32) -> Sample {
        let [from, to] = [(); 2].map(|()| self.byte());
        let text = self.rng.bool().then(|| Term::sequence_variable(0, Primitive::Char));
        let [step, offset, limit] = [0, depth - 1, 0].map(|depth| self.number(Primitive::Int, depth));
        let narrow = self.pick(&[Primitive::Byte, Primitive::Char, Primitive::Int]);
        let comparison = self.pick(&[Comparison::Equal, Comparison::Less, Comparison::LessEq]);
        let term = Term::first(from.term, to.term, |index| {
            let sum = index.arith(Arith::Mul, step.term).plus(offset.term).convert(narrow);
            text.map_or(sum, |text| text.select(sum)).compare(comparison, limit.term)
        });
        let found = (from.value.bits()..to.value.bits()).find(|index| {
            let sum = concrete::convert(Const::Long(index * step.value.bits() + offset.value.bits()), narrow);
            concrete::compare(
                comparison,
                text.map_or(sum, |text| self.model.cells(text).get(sum.bits() as i32)),
                limit.value,
            )
        });
        Sample { term, value: found.map_or(to.value, |index| Const::Int(index as i32)) }
    }

    /// A condition that the hidden model satisfies.
    pub fn fact(&mut self, depth: u32) -> Term {
        let sample = self.condition(depth);
        if sample.value.is_true() { sample.term } else { sample.term.negated() }
    }

    fn condition(&mut self, depth: u32) -> Sample {
        let (term, truth) = if depth > 0 && self.rng.u8(0..4) == 0 {
            let [a, b] = [(); 2].map(|()| self.condition(depth - 1));
            let (x, y) = (a.value.is_true(), b.value.is_true());
            self.pick(&[(a.term.and(b.term), x && y), (a.term.or(b.term), x || y), (a.term.equals(b.term), x == y)])
        } else {
            let (ty, comparison) =
                (self.any_type(), self.pick(&[Comparison::Equal, Comparison::Less, Comparison::LessEq]));
            let a = self.number(ty, depth);
            let b = match self.rng.u8(0..4) {
                0 => self.constant(ty),
                1 => Sample { term: Term::constant(a.value), ..a },
                2 if self.rng.bool() => {
                    let step = self.constant(ty);
                    Sample { term: a.term.plus(step.term), value: concrete::arith(Arith::Add, a.value, step.value) }
                }
                _ => self.number(ty, depth),
            };
            let (a, b) = if self.rng.bool() { (a, b) } else { (b, a) };
            (a.term.compare(comparison, b.term), concrete::compare(comparison, a.value, b.value))
        };
        let negate = self.rng.bool();
        let sample = Sample { term: if negate { term.negated() } else { term }, value: Const::Bool(truth != negate) };
        self.made.push(sample);
        sample
    }
}
