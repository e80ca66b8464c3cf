//! Presents results, to people and to scripts. Knows nothing of how a result was found.

mod advice;
mod check_document;
mod document;
mod sources;
mod terminal;

pub use check_document::*;
pub use document::{Document, InputEntry, ReasonEntry, VerdictName, ViolationEntry};
pub use sources::Sources;
pub use terminal::{abridge, render};
