//! With one job, the machine's load changes nothing but the time.

use crate::processes::{Run, send};
use crate::project::*;
use serde_json::{Value, json};
use std::thread;
use std::time::Duration;

/// Paths, proofs, trials and Z3 all get turns before the failure is found.
const LONG_SEARCH: &str = "int x = Verifier.nondetInt(), y = Verifier.nondetInt(), bits = 0;\n\
    if ((x & 15) + (y & 15) != (x & y & 15) + ((x | y) & 15)) bits = 1;\n\
    for (int i = 0; i < 13; i++) bits += Verifier.nondetBoolean() ? 1 << i : 0;\n\
    assert bits % 8 != 5 || Integer.parseInt(Integer.toString(x, 7) + 1) != 654321;";

fn what_repeats(answer: &Value) -> Value {
    let stats = &answer["stats"];
    json!([answer["violation"], stats["paths"], stats["instructions"], stats["solver"]])
}

#[test]
fn a_run_that_is_held_up_does_the_same_work() {
    let (project, line) = (Project::with_main(LONG_SEARCH), "verify --json Main.java --property valid-assert --jobs 1");
    let calm = project.run(line).assert_violation();
    assert!(calm["stats"]["seconds"]["proofs"].is_number() && calm["stats"]["seconds"]["trials"].is_number());
    assert_ne!(calm["stats"]["solver"]["smt_queries"], 0);

    let mut run = Run::start(&project, &mut project.command(line));
    while !run.has_ended() {
        for signal in [libc::SIGSTOP, libc::SIGCONT] {
            send(signal, -run.id());
            thread::sleep(Duration::from_millis(5));
        }
    }
    let (held_up, _) = run.finish();
    assert_eq!(what_repeats(&held_up.assert_violation()), what_repeats(&calm));
}
