//! The vocabulary of the Java language that every layer shares: names only, with no behaviour of the machine.

mod operator;
mod parse;
mod primitive;
mod value;

pub use operator::{Arith, MathClass, MathFn};
pub use primitive::Primitive;
pub use value::JavaValue;
