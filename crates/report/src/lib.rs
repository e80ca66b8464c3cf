//! Presents results, to people and to scripts. Knows nothing of how a result was found.

mod advice;
mod check_document;
mod check_terminal;
mod diagnostic;
mod document;
mod html;
mod junit;
mod overview;
mod sarif;
mod sources;
mod terminal;
mod text;

pub use check_document::*;
pub use check_terminal::render_check;
pub use document::{Document, InputEntry, ReasonEntry, VerdictName, ViolationEntry};
pub use html::html;
pub use junit::junit_xml;
pub use sarif::sarif;
pub use sources::Sources;
pub use terminal::render;
pub use text::abridge;
