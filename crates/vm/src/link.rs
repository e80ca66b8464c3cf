//! Classes as the machine runs them: loaded, laid out and resolved once, for all states. They live as long as the
//! process.

mod access;
mod assemble;
mod class;
mod loader;
mod method;
mod resolve;
mod select;

pub use assemble::{Assembler, ClassSketch, reference_type};
pub use class::{Class, Field, Origin, Shape};
pub use loader::Loader;
pub use method::{Body, Errors, FieldLink, Method};
