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
mod table;
mod terminal;
mod text;
mod witness;

pub use check_document::*;
pub use check_terminal::render_check;
pub use document::{Document, InputEntry, ReasonEntry, VerdictName, ViolationEntry};
pub use html::{BenchPage, Curve, Plot, html};
pub use junit::junit_xml;
pub use sarif::sarif;
pub use sources::Sources;
pub use table::Table;
pub use terminal::render_verify;
pub use text::abridge;
pub use witness::{Draft as WitnessDraft, Witness, WitnessFormat};
