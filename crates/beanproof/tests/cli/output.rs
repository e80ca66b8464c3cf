//! What `verify` prints, for scripts and for people.

use crate::project::*;
use serde_json::json;
use std::process::Stdio;

#[test]
fn a_violation_in_json() {
    let project = Project::with_main(OVERFLOWS);
    let outcome = project.verify("Main.java --stats stats.json");
    let answer = outcome.assert_violation();
    let violation = &answer["violation"];
    assert_eq!(violation["property"], "valid-assert");
    assert_eq!(violation["exception"], "java.lang.AssertionError");
    assert_eq!(violation["location"], json!({"file": "Main.java", "line": 5}));
    let input = json!({"type": "int", "java": "2147483647", "location": {"file": "Main.java", "line": 4}});
    assert_eq!(violation["inputs"], json!([input]));
    assert_eq!(answer["reasons"], json!([]));
    let stats = &answer["stats"];
    assert_eq!((&stats["symbolic_vars"], &stats["stack_overflow_traces"]), (&json!(1), &json!(0)));
    assert_eq!(stats["execution_errors"], json!([]));
    assert!(stats["peak_memory_bytes"].as_u64() > Some(0) && stats["seconds"]["total"].as_f64() > Some(0.0));
    assert_eq!(project.read("stats.json"), outcome.stdout);
}

#[test]
fn a_violation_for_people() {
    let outcome = Project::with_main(OVERFLOWS).run("verify Main.java");
    let parts = ["java.lang.AssertionError", "5 | assert x + 1 > x;", "int 2147483647 at Main.java:4", "VIOLATION"];
    outcome.assert_prints(1, &parts);
    assert!(!outcome.stdout.contains('\u{1b}') && outcome.stderr.is_empty(), "{outcome:#?}");
}

#[test]
fn safe_lists_its_assumptions() {
    let project = Project::with_main(HOLDS);
    let jdk = beanproof_classes::Jdk::locate(None).unwrap().description();
    let answer = project.verify("Main.java").assert_safe();
    assert!(answer["assumptions"].as_array().unwrap().contains(&json!(jdk)), "{answer:#}");
    assert_eq!((&answer["violation"], &answer["reasons"]), (&json!(null), &json!([])));
    project.run("verify Main.java").assert_prints(0, &[&jdk, "SAFE"]);
}

#[test]
fn a_real_jvm_checks_an_execution_in_which_the_jdk_met_null() {
    let replays = |body| {
        let answer = Project::with_main(body).verify("Main.java --property valid-assert").assert_safe();
        answer["stats"]["replays"].as_u64()
    };
    assert_eq!(replays("new String((char[]) null); assert false;"), Some(1));
    assert_eq!(replays("((Object) null).getClass(); assert false;"), Some(0));
}

#[test]
fn unknown_gives_advice() {
    let project = Project::with_main("int x = ;");
    let answer = project.verify("Main.java").assert_unknown("no_trace", "Main.java:4");
    let advice = answer["reasons"][0]["advice"].as_str().unwrap();
    project.run("verify Main.java").assert_prints(3, &["no_trace", &format!("help: {advice}"), "UNKNOWN"]);
}

#[test]
fn a_failure_after_a_caught_overflow_is_an_execution_error() {
    let project = Project::with_main("try { main(args); } catch (StackOverflowError e) { assert false; }");
    let answer = project.verify("Main.java --property valid-assert").assert_unknown("stack_overflow", "");
    assert!(answer["stats"]["stack_overflow_traces"].as_u64() >= Some(1), "{answer:#}");
    let errors = answer["stats"]["execution_errors"].as_array().unwrap();
    assert!(errors.iter().any(|error| error["code"] == "stack_overflow_violation"), "{answer:#}");
}

#[test]
fn a_closed_standard_output_keeps_the_status() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let project = Project::with_main("int x = ;");
    let outcome = Outcome::of(project.command("verify Main.java").stdout(Stdio::from(writer)));
    assert!(outcome.status == Some(3) && outcome.stderr.is_empty(), "{outcome:#?}");
}
