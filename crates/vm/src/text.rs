//! Strings with symbolic content.
//!
//! The JDK stores a string as bytes and a coder, and running its code on a symbolic string means forking on the coder.
//! So a symbolic string or builder is first only a [`Text`], on which summaries of the common methods work with no
//! fork. When JDK code reads its fields after all, it gets them exactly as the JDK would have made them.

mod builder;
mod expression;
mod pool;
mod strings;

pub use builder::Builder;
pub use expression::{Text, bytes_of_units, clamp, in_range, is_range, max, min};
pub use pool::{Literal, Pool};
pub use strings::Strings;
