//! Java's floating-point operators in SMT-LIB's theory of IEEE 754, with integers as bit-vectors.

use beanproof_lang::Arith;
use beanproof_term::{Const, Interval, Node, Rounding, Sort, Term, Unary};

use super::bit_vectors;
use super::script::Script;
use crate::float_range::float_of;

/// The widths of the exponent and the significand.
pub fn format(sort: Sort) -> &'static str {
    if sort == Sort::Float { "8 24" } else { "11 53" }
}

pub fn from_bits(bits: &str, sort: Sort) -> String {
    format!("((_ to_fp {}) {bits})", format(sort))
}

pub fn literal(value: Const) -> String {
    from_bits(&bit_vectors::literal(value.bits(), value.sort().bits()), value.sort())
}

pub fn operation(script: &Script, term: Term) -> String {
    let sort = term.sort();
    match term.node() {
        Node::Arith(op, a, b) => arith(op, &script.name(a), &script.name(b)),
        Node::Unary(op, operand) => {
            let a = script.name(operand);
            match op {
                Unary::Negate => format!("(fp.neg {a})"),
                Unary::Abs => format!("(fp.abs {a})"),
                Unary::Sqrt => format!("(fp.sqrt RNE {a})"),
                Unary::Round(Rounding::Floor) => format!("(fp.roundToIntegral RTN {a})"),
                Unary::Round(Rounding::Ceil) => format!("(fp.roundToIntegral RTP {a})"),
                Unary::Round(Rounding::Even) => format!("(fp.roundToIntegral RNE {a})"),
                Unary::Convert(_) if sort.is_floating() => format!("((_ to_fp {}) RNE {a})", format(sort)),
                Unary::Convert(_) => truncate(&a, operand.sort(), sort),
                Unary::FromBits => from_bits(&a, sort),
                Unary::ToBits => unreachable!("the bits of a float are declared, not computed"),
            }
        }
        node => unreachable!("{node:?} is no floating-point operator"),
    }
}

fn arith(op: Arith, a: &str, b: &str) -> String {
    let operator = match op {
        Arith::Add => "fp.add",
        Arith::Sub => "fp.sub",
        Arith::Mul => "fp.mul",
        Arith::Div => "fp.div",
        // `fp.rem` rounds the quotient to nearest, where Java truncates it. Adding the divisor back is exact.
        _ => {
            return format!(
                "(let ((r (fp.rem (fp.abs {a}) (fp.abs {b})))) \
                 (let ((size (ite (and (fp.isNegative r) (not (fp.isZero r))) (fp.add RNE r (fp.abs {b})) (fp.abs r)))) \
                 (ite (fp.isNegative {a}) (fp.neg size) size)))"
            );
        }
    };
    format!("({operator} RNE {a} {b})")
}

/// Java's cast to `int` or `long`, which saturates and takes NaN to 0.
fn truncate(value: &str, from: Sort, to: Sort) -> String {
    let (range, bits) = (Interval::of_sort(to), to.bits());
    let [floor, ceiling] = [range.low as f64, -(range.low as f64)].map(|end| literal(float_of(from, end)));
    let [zero, least, most] = [0, range.low, range.high].map(|value| bit_vectors::literal(value, bits));
    format!(
        "(ite (fp.isNaN {value}) {zero} (ite (fp.leq {value} {floor}) {least} \
         (ite (fp.geq {value} {ceiling}) {most} ((_ fp.to_sbv {bits}) RTZ {value}))))"
    )
}
