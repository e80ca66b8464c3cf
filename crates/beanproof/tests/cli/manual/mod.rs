//! Holds the manual to the product. `examples` runs what it shows, and `references` checks what it names.

mod examples;
mod page;
mod references;
mod shell;
