//! The names of Java's operators and of the functions that it computes natively.

use crate::Primitive;

/// A binary operator on numbers. Shifts and bitwise operators take integers only, and a shift distance is an `int`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arith {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    Ushr,
    And,
    Or,
    Xor,
}

impl Arith {
    /// The type of the right operand, given that of the left.
    #[inline]
    pub fn right_type(self, left: Primitive) -> Primitive {
        if matches!(self, Self::Shl | Self::Shr | Self::Ushr) { Primitive::Int } else { left }
    }
}

/// The class that a [`MathFn`] is called on. The two may round differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MathClass {
    Math,
    StrictMath,
}

/// A function on doubles whose exact result only the real JVM knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MathFn {
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Exp,
    Expm1,
    Log,
    Log10,
    Log1p,
    Cbrt,
    Atan2,
    Pow,
    Hypot,
    IeeeRemainder,
}

impl MathFn {
    /// Each function, with the name of its Java method.
    pub const NAMED: [(Self, &'static str); 19] = [
        (Self::Sin, "sin"),
        (Self::Cos, "cos"),
        (Self::Tan, "tan"),
        (Self::Asin, "asin"),
        (Self::Acos, "acos"),
        (Self::Atan, "atan"),
        (Self::Sinh, "sinh"),
        (Self::Cosh, "cosh"),
        (Self::Tanh, "tanh"),
        (Self::Exp, "exp"),
        (Self::Expm1, "expm1"),
        (Self::Log, "log"),
        (Self::Log10, "log10"),
        (Self::Log1p, "log1p"),
        (Self::Cbrt, "cbrt"),
        (Self::Atan2, "atan2"),
        (Self::Pow, "pow"),
        (Self::Hypot, "hypot"),
        (Self::IeeeRemainder, "IEEEremainder"),
    ];

    pub fn java_name(self) -> &'static str {
        Self::NAMED[self as usize].1
    }

    pub fn arity(self) -> usize {
        if matches!(self, Self::Atan2 | Self::Pow | Self::Hypot | Self::IeeeRemainder) { 2 } else { 1 }
    }
}
