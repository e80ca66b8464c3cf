//! Finds, compiles and decodes class files. Knows nothing of values.
//!
//! Decoding checks structure, and `typing` checks what the interpreter relies on. Whether code passes bytecode
//! verification is for a real JVM to say.

mod annotations;
mod assertions;
mod bounded;
mod bytes;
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
mod marks;
mod opcodes;
mod outline;
mod parse;
mod pattern;
mod pool;
mod rewrite;
mod signature;
mod splice;
mod typing;
mod verifier;
mod work_folder;

pub use annotations::{Annotation, Local, Remarks};
pub use assertions::ASSERTION_FLAG;
pub use bounded::read_bounded;
pub use cache::{Fingerprint, cache_dir};
pub use class_file::*;
pub use class_path::{ClassPath, Origin, split_class_path};
pub use code::*;
pub use compile::{compile, compile_in, write_verifier_classes};
pub use descriptor::{FieldType, MethodType};
pub use error::{ClassError, CompileError, JdkError};
pub use jdk::Jdk;
pub use marks::{MARKED, is_symbolic};
pub use outline::Outline;
pub use parse::{Encoded, MAX_CLASS_FILE_BYTES};
pub use pattern::{MethodPattern, method_id};
pub use rewrite::{redirect_calls, rewrite_assertions};
pub use signature::{Signature, Type};
pub use verifier::verifier_classes;
pub use work_folder::WorkFolder;
