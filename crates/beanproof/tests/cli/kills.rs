//! Signals to each command, and to the processes that it starts.

use crate::limits::NEEDS_A_SOLVER;
use crate::processes::{Run, send, wait_until};
use crate::project::*;
use libc::{SIGHUP, SIGINT, SIGKILL, SIGTERM};
use serde_json::Value;
use std::os::unix::process::CommandExt;
use std::time::Duration;
use std::{env, fs, thread};

/// Words from the command lines of the children.
const JAVAC: &str = "bin/javac";
const JVM: &str = "beanproof.harness.Harness";
const SOLVER: &str = "-smt2";
const WORKER: &str = "check-worker";
const RUN_OF_BENCH: &str = "verify";

const VERIFY: &str = "verify --json Main.java --stats out.json";
const CHECK: &str = "check --json Main.java --timeout 60 --stats out.json";
const BENCH: &str = "bench task.yml --out out.json";
const REPLAY: &str = "replay --json claim.json Main.java";

/// A program for each of the four commands.
fn project_with(body: &str, holds: bool) -> Project {
    let project = Project::with_main(body);
    let task = "format_version: '2.0'\ninput_files: Main.java\nproperties:\n- property_file: a.prp\n";
    let claim = r#"{"violation": {"property": "valid-assert", "inputs": [{"type": "int", "java": "2147483647"}]}}"#;
    project.write("task.yml", format!("{task}  expected_verdict: {holds}\n")).write("a.prp", VALID_ASSERT);
    project.write("claim.json", claim);
    project
}

/// The verdicts in the result file, which must be whole if it is there.
fn saved_verdicts(project: &Project) -> Vec<Value> {
    let text = fs::read_to_string(project.path("out.json")).unwrap_or_default();
    let objects = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let verdicts = objects.flat_map(|object| object["methods"].as_array().cloned().unwrap_or(vec![object]));
    verdicts.filter(|it| it["method"] != "Main#<init>()").map(|result| result["verdict"].clone()).collect()
}

/// `BEANPROOF_TEST_KILLS=N` makes it N rounds for each child.
#[test]
fn a_child_that_is_killed_at_random_never_makes_a_wrong_verdict() {
    let rounds = env::var("BEANPROOF_TEST_KILLS").map_or(1, |rounds| rounds.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(7);
    let (holds, fails) = (project_with(NEEDS_A_SOLVER, true), project_with(OVERFLOWS, false));
    let victims = [
        (VERIFY, &[JAVAC, JVM, SOLVER][..]),
        (CHECK, &[JAVAC, JVM, SOLVER, WORKER]),
        (BENCH, &[JAVAC, JVM, SOLVER, RUN_OF_BENCH]),
        (REPLAY, &[JAVAC, JVM]),
    ];
    let pairs = victims.iter().flat_map(|(line, victims)| victims.iter().map(move |victim| (*line, *victim)));
    let mut kills = 0;
    for (line, victim) in std::iter::repeat_n(pairs, rounds).flatten() {
        let is_safe = line != REPLAY && (victim == SOLVER || random.bool());
        let (project, right) = if is_safe { (&holds, "safe") } else { (&fails, "violation") };
        let (cache, mut command) = (tempfile::tempdir().unwrap(), project.command(line));
        command.envs((victim == JAVAC).then(|| ("BEANPROOF_CACHE", cache.path())));
        let delay = Duration::from_millis(random.u64(..if victim == JAVAC { 600 } else { 80 }));
        let signal = random.choice([SIGKILL, SIGTERM, SIGINT]).unwrap();
        _ = fs::remove_file(project.path("out.json"));

        let mut run = Run::start(project, &mut command);
        if let Some(id) = run.descendant(victim) {
            thread::sleep(delay);
            kills += usize::from(run.signal_descendant(signal, id));
        }
        let (outcome, _) = run.finish();
        let context = format!("{line}, signal {signal} to {victim} after {delay:?}: {outcome:#?}");
        let verdicts = saved_verdicts(project);
        assert!(verdicts.iter().all(|verdict| verdict == right || verdict == "unknown"), "{context}");
        assert!(!context.contains("do not compile") && !context.contains("divergence"), "{context}");
        match outcome.status {
            Some(2) => assert!(outcome.stderr.contains("javac failed") || victim == WORKER, "{context}"),
            Some(0 | 3) if line == REPLAY => {}
            Some(0 | 1 | 3) if line != REPLAY => assert_eq!(verdicts.len(), 1, "{context}"),
            _ => panic!("{context}"),
        }
    }
    println!("{kills} signals reached a child");
    assert!(kills > 0);
}

#[test]
fn a_killed_javac_is_no_compile_error_and_is_not_cached() {
    let project = Project::with_main(OVERFLOWS);
    let mut command = project.command(VERIFY);
    let mut run = Run::start(&project, command.env("BEANPROOF_CACHE", project.path("cache")));
    send(SIGKILL, run.descendant(JAVAC).unwrap());
    run.finish().0.assert_wrong_call("javac failed (signal: 9");
    assert_eq!(project.path("cache/compiled").read_dir().unwrap().count(), 0);
}

#[test]
fn a_signal_to_the_jvm_is_not_the_end_of_the_program() {
    let waits = "try { new java.io.File(\"started\").createNewFile();\n\
                 while (new java.io.File(\"started\").exists()) Thread.sleep(300); } catch (Exception e) {}\n\
                 assert false;";
    let project = project_with(waits, false);
    let mut run = Run::start(&project, &mut project.command(REPLAY));
    let jvm = run.descendant(JVM).unwrap();
    let started = format!("/proc/{jvm}/cwd/started");
    wait_until("the program runs", || fs::exists(&started).unwrap());
    for signal in [SIGTERM, SIGINT, SIGHUP] {
        run.signal_descendant(signal, jvm);
    }
    _ = fs::remove_file(started);
    run.finish().0.assert_prints(0, &["confirmed"]);
}

#[test]
fn an_interrupted_command_leaves_nothing_behind() {
    let project = project_with(ENDLESS, true);
    for line in [VERIFY, CHECK, BENCH, REPLAY] {
        // What the first leaves, the second must clear.
        for signal in [SIGKILL, SIGINT, SIGTERM, SIGHUP] {
            let mut command = project.command(line);
            // The tests may be running under `nohup`.
            // SAFETY: the closure makes one system call, which is safe between `fork` and `exec`.
            unsafe {
                command.pre_exec(|| {
                    libc::signal(SIGHUP, libc::SIG_DFL);
                    Ok(())
                })
            };
            let mut run = Run::start(&project, &mut command);
            run.descendant(JVM).unwrap();
            // A terminal sends Ctrl-C to the whole group.
            send(signal, if signal == SIGINT { -run.id() } else { run.id() });
            let (outcome, ended_by) = run.finish();
            assert!(ended_by == Some(signal) && outcome.stdout.is_empty(), "{line}, signal {signal}: {outcome:#?}");
            assert!(saved_verdicts(&project).is_empty(), "{line}, signal {signal}");
            assert!(line != CHECK || !project.path("out.json").exists());
            _ = fs::remove_file(project.path("out.json"));
        }
    }
}

#[test]
fn two_runs_on_one_cache_clear_up_after_a_killed_one() {
    let project = Project::with_main(OVERFLOWS);
    let command = || {
        let mut command = project.command("verify --json Main.java");
        command.env("BEANPROOF_CACHE", project.path("cache")).env("TMPDIR", project.path("tmp"));
        command
    };
    let mut killed = Run::start(&project, &mut command());
    killed.descendant(JAVAC).unwrap();
    send(SIGKILL, killed.id());
    killed.finish();
    let folders = |parent| project.path(parent).read_dir().unwrap().flatten().filter(|it| it.path().is_dir()).count();
    assert_eq!([folders("cache/compiled"), folders("tmp")], [1, 1]);
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| Outcome::of(&mut command()).assert_violation());
        }
    });
    assert_eq!([folders("cache/compiled"), folders("tmp")], [1, 0]);
    Outcome::of(&mut command()).assert_violation();
}
