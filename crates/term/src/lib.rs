//! Hash-consed expressions with Java's arithmetic.
//!
//! A [`Term`] is a handle into an arena that belongs to its thread. Every constructor folds and simplifies, so
//! building the same expression twice gives the same handle. Nothing here recurses natively to a term's depth.

mod arena;
mod arithmetic;
pub mod concrete;
mod constant;
mod eval;
mod interval;
mod java_value;
mod linear;
mod logic;
pub mod meter;
mod model;
mod names;
mod node;
mod print;
mod rewrite;
mod sequence;

pub use arena::Term;
pub use constant::{Const, Sort};
pub use interval::Interval;
pub use linear::Linear;
pub use model::{Cells, Model};
pub use node::{Binder, Comparison, Node, Rounding, Unary};
