//! All the tests of the reports, in one binary because linking takes CI's time.

mod check_terminal;
mod html;
mod junit;
mod runs;
mod sarif;
mod terminal;
