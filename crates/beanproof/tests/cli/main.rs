//! The command, as a user or a script meets it.

mod bad_input;
mod bench;
mod campaigns;
mod check;
mod check_cases;
mod damaged_code;
mod debugger;
mod disk;
mod doctor;
mod inputs;
mod inversion;
mod kills;
mod limits;
mod manual;
mod output;
mod processes;
mod project;
mod repeats;
mod replay;
mod shards;
mod shrinking;
mod sizes;
mod start;
mod unreached;
mod witness;
