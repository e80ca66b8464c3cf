//! Finds, compiles and decodes class files. Knows nothing of values.
//!
//! Decoding checks structure, not types: whether code passes bytecode verification is for a real JVM to say.

mod assertions;
mod cache;
mod class_file;
mod class_path;
mod code;
mod compile;
mod decode;
mod descriptor;
mod entry;
mod error;
mod flow;
mod image;
mod jar;
mod javac;
mod javac_archive;
mod jdk;
mod opcodes;
mod outline;
mod parse;
mod pool;
mod rewrite;
mod verifier;

pub use assertions::ASSERTION_FLAG;
pub use cache::cache_dir;
pub use class_file::*;
pub use class_path::{ClassPath, Origin, split_class_path};
pub use code::*;
pub use compile::{compile, compile_in, write_verifier_classes};
pub use descriptor::{FieldType, MethodType};
pub use error::{ClassError, CompileError, JdkError};
pub use jdk::Jdk;
pub use outline::Outline;
pub use parse::{Encoded, MAX_CLASS_FILE_BYTES};
pub use rewrite::{redirect_calls, rewrite_assertions};
pub use verifier::verifier_classes;
