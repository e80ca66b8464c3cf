//! Finds, compiles and decodes class files. Knows nothing of values.

mod class_file;
mod code;

pub use class_file::*;
pub use code::*;
