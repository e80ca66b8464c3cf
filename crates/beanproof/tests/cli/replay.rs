//! `beanproof replay`, on our own results and on edited ones.

use crate::project::*;
use serde_json::{Value, json};

/// Verifies the project, and keeps the result in `result.json`.
fn saved_violation(project: &Project) -> Value {
    project.verify("Main.java --stats result.json").assert_violation()
}

fn replay(project: &Project, result: &Value, options: &str) -> Outcome {
    project.write("edited.json", result.to_string()).run(format!("replay edited.json Main.java {options}").trim_end())
}

fn claim(inputs: &[(&str, &str)]) -> Value {
    let inputs: Vec<_> = inputs.iter().map(|(type_name, java)| json!({"type": type_name, "java": java})).collect();
    json!({"violation": {"property": "valid-assert", "inputs": inputs}})
}

#[test]
fn our_results_are_confirmed_and_harmless_inputs_rejected() {
    for (body, failure) in [
        (OVERFLOWS, "valid-assert fails on a real JVM, with java.lang.AssertionError at Main.java:5"),
        (
            DIVIDES_BY_ZERO,
            "no-runtime-exception fails on a real JVM, with java.lang.ArithmeticException at Main.java:4",
        ),
    ] {
        let project = Project::with_main(body);
        let mut result = saved_violation(&project);
        project.run("replay result.json Main.java").assert_prints(0, &["CONFIRMED", failure]);
        result["violation"]["inputs"][0]["java"] = "1".into();
        replay(&project, &result, "").assert_prints(1, &["REJECTED", "do not violate"]);
        result["violation"]["inputs"] = json!([]);
        replay(&project, &result, "").assert_prints(1, &["REJECTED"]);
    }
}

#[test]
fn another_failure_than_the_claimed_one_is_rejected() {
    let project = Project::with_main(DIVIDES_BY_ZERO);
    let result = saved_violation(&project);
    for (field, value, cause) in [
        ("exception", json!("java.lang.NullPointerException"), "and not java.lang.NullPointerException"),
        ("location", json!({"file": "Main.java", "line": 9}), "at Main.java:4, and not"),
        ("property", json!("valid-assert"), "do not violate valid-assert"),
    ] {
        let mut edited = result.clone();
        edited["violation"][field] = value;
        replay(&project, &edited, "").assert_prints(1, &["REJECTED", cause]);
    }
}

#[test]
fn a_property_and_inputs_are_enough() {
    let project = Project::with_main(OVERFLOWS);
    replay(&project, &claim(&[("int", "2147483647")]), "").assert_prints(0, &["CONFIRMED"]);
    replay(&project, &claim(&[("long", "2147483647L")]), "").assert_prints(1, &["REJECTED"]);
}

#[test]
fn a_run_that_does_not_start_or_finish_decides_nothing() {
    let claim = claim(&[]);
    replay(&Project::with_main(ENDLESS), &claim, "--timeout 2").assert_prints(3, &["UNKNOWN", "time"]);
    replay(&Project::with_main("int x = ;"), &claim, "").assert_prints(3, &["UNKNOWN", "do not compile"]);
    replay(&Project::with_main(HOLDS), &claim, "--main Absent").assert_prints(3, &["UNKNOWN", "Absent"]);
    let hoard = "for (Object[] kept = null; ; ) kept = new Object[] {kept, new long[1000]};";
    replay(&Project::with_main(hoard), &claim, "--memory 300M").assert_prints(3, &["UNKNOWN", "memory"]);
}

#[test]
fn a_malformed_result_is_a_wrong_call() {
    let project = Project::with_main(OVERFLOWS);
    let whole = claim(&[("int", "1")]).to_string();
    for (text, cause) in [
        ("", "it is empty"),
        (&whole[..whole.len() / 2], "it is cut off"),
        ("<graphml/>", "it is not JSON"),
        ("7", "expected the object that `verify --json` prints"),
        ("{}", "it holds no violation"),
        (r#"{"verdict": "safe", "violation": null}"#, "its verdict is safe"),
        (r#"{"violation": {"property": "valid-assert"}}"#, "missing field `inputs`"),
        (&whole.replace("valid-assert", "no-deadlock"), "`no-deadlock`, expected `valid-assert`"),
        (&claim(&[("int", "1"), ("byte", "300")]).to_string(), "input 2: `300`"),
        (&claim(&[("Object", "null")]).to_string(), "`Object`"),
    ] {
        project.write("result.json", text).run("replay result.json Main.java").assert_wrong_call(cause);
    }
    project.run("replay absent.json Main.java").assert_wrong_call("cannot read absent.json");
}
