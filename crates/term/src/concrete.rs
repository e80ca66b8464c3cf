//! Java's operators on plain values: the one definition that folding, evaluation and the interpreter share.
//!
//! Every function is total. As in SMT-LIB, `a % 0` is `a`; `a / 0` is 0.

use beanproof_lang::{Arith, MathFn, Primitive};

use crate::{Comparison, Const, Rounding, Sort, Unary};

macro_rules! integer_operators {
    ($name:ident, $signed:ty, $unsigned:ty) => {
        /// A shift uses only the low bits of its distance.
        #[inline(always)]
        pub fn $name(op: Arith, a: $signed, b: $signed) -> $signed {
            match op {
                Arith::Add => a.wrapping_add(b),
                Arith::Sub => a.wrapping_sub(b),
                Arith::Mul => a.wrapping_mul(b),
                Arith::Div if b == 0 => 0,
                Arith::Div => a.wrapping_div(b),
                Arith::Rem if b == 0 => a,
                Arith::Rem => a.wrapping_rem(b),
                Arith::Shl => a.wrapping_shl(b as u32),
                Arith::Shr => a.wrapping_shr(b as u32),
                Arith::Ushr => (a as $unsigned).wrapping_shr(b as u32) as $signed,
                Arith::And => a & b,
                Arith::Or => a | b,
                Arith::Xor => a ^ b,
            }
        }
    };
}

macro_rules! floating_operators {
    ($name:ident, $float:ty) => {
        /// Shifts and bitwise operators, which Java lacks on floats, give NaN.
        #[inline(always)]
        pub fn $name(op: Arith, a: $float, b: $float) -> $float {
            match op {
                Arith::Add => a + b,
                Arith::Sub => a - b,
                Arith::Mul => a * b,
                Arith::Div => a / b,
                Arith::Rem => a % b,
                _ => <$float>::NAN,
            }
        }
    };
}

integer_operators!(int, i32, u32);
integer_operators!(long, i64, u64);
floating_operators!(float, f32);
floating_operators!(double, f64);

/// Applies `op` in the sort of `a`.
#[inline(always)]
pub fn arith(op: Arith, a: Const, b: Const) -> Const {
    match a {
        Const::Long(a) => Const::Long(long(op, a, b.bits())),
        Const::Float(a) => Const::Float(float(op, a, f32::from_bits(b.bits() as u32))),
        Const::Double(a) => Const::Double(double(op, a, b.to_f64())),
        _ => Const::Int(int(op, a.bits() as i32, b.bits() as i32)),
    }
}

#[inline]
pub fn negate(a: Const) -> Const {
    match a {
        Const::Bool(a) => Const::Bool(!a),
        Const::Int(a) => Const::Int(a.wrapping_neg()),
        Const::Long(a) => Const::Long(a.wrapping_neg()),
        Const::Float(a) => Const::Float(-a),
        Const::Double(a) => Const::Double(-a),
    }
}

/// Java's cast. To `boolean` it keeps the lowest bit, as a store to a `boolean[]` does.
#[inline(always)]
pub fn convert(a: Const, to: Primitive) -> Const {
    let floating = a.sort().is_floating();
    let int = if floating { a.to_f64() as i32 } else { a.bits() as i32 };
    match to {
        Primitive::Boolean => Const::Int(int & 1),
        Primitive::Byte => Const::Int((int as i8).into()),
        Primitive::Char => Const::Int((int as u16).into()),
        Primitive::Short => Const::Int((int as i16).into()),
        Primitive::Int => Const::Int(int),
        Primitive::Long => Const::Long(if floating { a.to_f64() as i64 } else { a.bits() }),
        Primitive::Float => match a {
            Const::Float(_) => a,
            Const::Double(a) => Const::Float(a as f32),
            _ => Const::Float(a.bits() as f32),
        },
        Primitive::Double => Const::Double(a.to_f64()),
    }
}

#[inline]
pub fn compare(comparison: Comparison, a: Const, b: Const) -> bool {
    let order =
        if a.sort().is_floating() { a.to_f64().partial_cmp(&b.to_f64()) } else { Some(a.bits().cmp(&b.bits())) };
    order.is_some_and(|order| match comparison {
        Comparison::Equal => order.is_eq(),
        Comparison::Less => order.is_lt(),
        Comparison::LessEq => order.is_le(),
    })
}

#[inline]
pub fn unary(op: Unary, a: Const) -> Const {
    // Computing on a float as a double and rounding back is exact for each of these functions.
    let through_double = |function: fn(f64) -> f64| match a {
        Const::Float(a) => Const::Float(function(a.into()) as f32),
        _ => Const::Double(function(a.to_f64())),
    };
    match op {
        Unary::Negate => negate(a),
        Unary::Convert(to) => convert(a, to),
        Unary::ToBits | Unary::FromBits => Const::from_bits(op.sort(a.sort()), a.bits()),
        Unary::Sqrt => through_double(f64::sqrt),
        Unary::Abs if a.sort() == Sort::Float => Const::from_bits(Sort::Float, a.bits() & i64::from(i32::MAX)),
        Unary::Abs => through_double(f64::abs),
        Unary::Round(Rounding::Floor) => through_double(f64::floor),
        Unary::Round(Rounding::Ceil) => through_double(f64::ceil),
        Unary::Round(Rounding::Even) => through_double(f64::round_ties_even),
    }
}

/// A value close to the JVM's, which may guide a search but proves nothing. Functions of one argument ignore `b`.
pub fn estimate(function: MathFn, a: f64, b: f64) -> f64 {
    match function {
        MathFn::Sin => libm::sin(a),
        MathFn::Cos => libm::cos(a),
        MathFn::Tan => libm::tan(a),
        MathFn::Asin => libm::asin(a),
        MathFn::Acos => libm::acos(a),
        MathFn::Atan => libm::atan(a),
        MathFn::Sinh => libm::sinh(a),
        MathFn::Cosh => libm::cosh(a),
        MathFn::Tanh => libm::tanh(a),
        MathFn::Exp => libm::exp(a),
        MathFn::Expm1 => libm::expm1(a),
        MathFn::Log => libm::log(a),
        MathFn::Log10 => libm::log10(a),
        MathFn::Log1p => libm::log1p(a),
        MathFn::Cbrt => libm::cbrt(a),
        MathFn::Atan2 => libm::atan2(a, b),
        // C gives 1 for pow(1, NaN) and pow(±1, ±∞), where Java gives NaN.
        MathFn::Pow if a.abs() == 1.0 && !b.is_finite() => f64::NAN,
        MathFn::Pow => libm::pow(a, b),
        MathFn::Hypot => libm::hypot(a, b),
        MathFn::IeeeRemainder => libm::remainder(a, b),
    }
}
