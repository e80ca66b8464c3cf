//! Spent limits, failing solvers, and the end of child processes.

use crate::processes::{Run, send, wait_until};
use crate::project::*;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

/// Holds, but only a solver can show it.
pub const NEEDS_A_SOLVER: &str = "int x = Verifier.nondetInt(), y = Verifier.nondetInt();\n\
                              assert (x | y) + (x & y) == x + y;";

/// Notes its process id, and never answers.
const SILENT_SOLVER: &str = "echo $$ >> \"$0.ids\"; exec sleep 120";

fn verify_with_solver(project: &Project, script: &str, options: &str) -> Command {
    // Compiles now, so that a short time limit is all left for the solver.
    project.verify("Main.java --main Absent");
    let mut command = project.command(&format!("verify --json Main.java {options}"));
    command.env("BEANPROOF_Z3", project.script("z3", script));
    command
}

/// A process that is dead, but not yet reaped, has an empty command line.
fn is_running(id: &str) -> bool {
    fs::read(format!("/proc/{id}/cmdline")).is_ok_and(|line| !line.is_empty())
}

#[test]
fn a_spent_time_limit() {
    Project::with_main(ENDLESS).verify("Main.java --timeout 2").assert_unknown("timeout", "time limit");
}

#[test]
fn a_spent_memory_limit() {
    let hoard = "java.util.List<long[]> kept = new java.util.ArrayList<>();\n\
                 for (long h = 1; ; h = h * 6364136223846793005L + 1) { assert h != 42;\n\
                 long[] block = new long[1000]; java.util.Arrays.fill(block, h); kept.add(block); }";
    let project = Project::new();
    project.write("Main.java", plain_class("Main", hoard)).jdk_tool("javac -d out Main.java");
    project.verify("out --memory 150M").assert_unknown("memory_limit", "150");
}

/// Replay needs no inputs to run these, and analysis cannot finish them or have them confirmed.
#[test]
fn greedy_programs_stay_within_the_limits() {
    const MEMORY: u64 = 300 << 20;
    let endless = |step| ENDLESS.replace("assert h != 42;", &format!("{{ {step} assert h != 42; }}"));
    let project = Project::new();
    project.write("claim.json", r#"{"violation": {"property": "valid-assert", "inputs": []}}"#);
    let programs = [
        ("Hoards", format!("Object[] kept = null; {}", endless("kept = new Object[] {kept, new long[999]};"))),
        ("Prints", endless("System.out.println(h); System.err.println(h);")),
        ("Huge", "long[] all = new long[2000000000]; all[7] = 1; assert all.clone()[7] == 0;".into()),
    ];
    for (name, body) in &programs {
        project.write(&format!("{name}.java"), plain_class(name, body));
    }
    project.jdk_tool("javac -d out Hoards.java Prints.java Huge.java");
    for (name, _) in programs {
        for command in ["verify", "check", "replay claim.json"] {
            let line = format!("{command} out --main {name} --json --memory 300M --timeout 1");
            let (outcome, _) = Run::start(&project, &mut project.command(&line)).finish();
            let is_quiet = outcome.stdout.len() < 10_000 && outcome.stderr.is_empty();
            assert!(outcome.status == Some(3) && is_quiet, "{line}: {outcome:#?}");
            let answer: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
            let result = answer.pointer("/methods/0").unwrap_or(&answer);
            // A sample may come late on a busy machine.
            let peak = result["stats"]["peak_memory_bytes"].as_u64();
            assert!(line.starts_with("replay") || peak.unwrap() < 2 * MEMORY, "{line}: {answer:#}");
            let causes = format!("{} {}", result["reasons"], result["message"]);
            assert!(causes.contains("time") || causes.contains("memory"), "{line}: {answer:#}");
        }
    }
}

#[test]
fn open_paths_are_dropped_before_memory_runs_out() {
    let forks = "long[] cells = new long[20000];\n\
                 for (long h = 1; ; h = h * 6364136223846793005L + (Verifier.nondetBoolean() ? 1 : 3)) {\n\
                 for (int i = 0; i < cells.length; i += 64) cells[i] = h;\n\
                 assert h != 42; }";
    let project = Project::with_main(forks);
    project.verify("Main.java --main Absent");
    let outcome = project.verify("Main.java --memory 400M --timeout 6 --jobs 1");
    outcome.assert_unknown("timeout", "time limit");
    let answer = outcome.assert_unknown("memory_limit", "dropped");
    assert!(answer["stats"]["seconds"]["total"].as_f64() >= Some(6.0), "the run should go on: {answer}");
}

#[test]
fn a_greedy_solver_is_replaced() {
    let hoard = "import time\nkept = []\nwhile True: kept.append(b'x' * 2**20); time.sleep(0.001)";
    let z3 = beanproof_solve::find_z3().unwrap();
    let script = format!("mkdir \"$0.ran\" && exec python3 -c \"{hoard}\"\nexec '{}' \"$@\"", z3.display());
    let project = Project::with_main(NEEDS_A_SOLVER);
    let answer = Outcome::of(&mut verify_with_solver(&project, &script, "--memory 600M")).assert_safe();
    assert!(answer["stats"]["peak_memory_bytes"].as_u64() > Some(500 << 20), "{answer}");
}

#[test]
fn the_memory_of_children_counts() {
    let project = Project::with_main(HOLDS);
    let mut cold = project.command("verify --json Main.java --memory 40M");
    let outcome = Outcome::of(cold.env("BEANPROOF_CACHE", project.path("cache")));
    let answer = outcome.assert_unknown("memory_limit", "40");
    assert!(answer["stats"]["peak_memory_bytes"].as_u64() > Some(35 << 20));
}

#[test]
fn a_solver_that_dies() {
    let project = Project::with_main(NEEDS_A_SOLVER);
    Outcome::of(&mut verify_with_solver(&project, "exit 1", "--timeout 10")).assert_unknown("solver", "");
    project.verify("Main.java").assert_safe();
}

#[test]
fn a_solver_that_overruns_is_ended() {
    let project = Project::with_main(NEEDS_A_SOLVER);
    let outcome = Outcome::of(&mut verify_with_solver(&project, SILENT_SOLVER, "--timeout 3"));
    let code = if outcome.stdout.contains(r#""code":"solver""#) { "solver" } else { "timeout" };
    outcome.assert_unknown(code, "");
    wait_until("the solver has ended", || !project.read("z3.ids").lines().any(is_running));
}

#[test]
fn no_solver_survives_a_signal() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGKILL] {
        let project = Project::with_main(NEEDS_A_SOLVER);
        let mut command = verify_with_solver(&project, SILENT_SOLVER, "--timeout 60");
        let mut run = command.stdout(Stdio::null()).spawn().unwrap();
        wait_until("the solver runs", || project.path("z3.ids").metadata().is_ok_and(|file| file.len() > 0));
        send(signal, run.id().cast_signed());
        assert_eq!(run.wait().unwrap().signal(), Some(signal));
        wait_until("the solver has ended", || !project.read("z3.ids").lines().any(is_running));
    }
}
