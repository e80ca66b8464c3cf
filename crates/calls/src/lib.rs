//! The calls that a method can get. Knows nothing of terms or processes.
//!
//! A [`Plan`] is a grammar of calls. The machine runs it on symbolic inputs, and concrete inputs pick one [`Call`] from
//! it. That call is what the real JVM replays, and what a test shows as Java source.

mod branch;
mod call;
mod catalog;
mod class;
mod decode;
mod effects;
mod frameworks;
mod java;
mod member;
mod plan;
mod recipe;
mod tables;

pub use branch::Branch;
pub use call::{Call, Expr, Literal, Observed, Seen};
pub use catalog::Catalog;
pub use class::{Class, Entry};
pub use decode::{ANSWER, HAS_ANSWER, LONGEST_ARRAY, LONGEST_TEXT};
pub use frameworks::{is_injected, is_servlet_interface};
pub use java::{Imports, Snippet};
pub use member::{Member, MemberKind, Step};
pub use recipe::{Null, Plan, Recipe, Sequence};
