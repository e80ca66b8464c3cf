//! `beanproof bench` on a small benchmark of its own.

use crate::project::*;
use serde_json::{Value, json};

const TASKS: [(&str, &str, bool); 3] =
    [("sums/holds", HOLDS, true), ("sums/deep/wraps", OVERFLOWS, false), ("syntax/broken", "int x = ;", true)];

pub fn benchmark() -> Project {
    let project = Project::new();
    project.write("set/properties/a.prp", VALID_ASSERT).write("set/properties/other.prp", NO_DEADLOCK);
    for (task, body, holds) in TASKS {
        let up = "../".repeat(task.matches('/').count());
        let definition = format!(
            "format_version: '2.0'\ninput_files: [{up}{task}/]\nproperties:\n\
             - {{property_file: {up}properties/a.prp, expected_verdict: {holds}}}\n\
             - {{property_file: {up}properties/other.prp, expected_verdict: true}}\n"
        );
        project
            .write(&format!("set/{task}.yml"), definition)
            .write(&format!("set/{task}/Main.java"), class("Main", body));
    }
    project
}

/// Result lines for the first tasks.
fn lines(verdicts: &[&str], seconds: f64) -> String {
    let line = |((task, _, holds), verdict): (&(&str, &str, bool), &&str)| {
        let expected = if *holds { "safe" } else { "violation" };
        format!(
            "{{\"version\":1,\"task\":\"{task}\",\"property\":\"valid-assert\",\"expected\":\"{expected}\",\
             \"verdict\":\"{verdict}\",\"timeout\":60,\"wall_seconds\":{seconds}}}\n"
        )
    };
    TASKS.iter().zip(verdicts).map(line).collect()
}

fn records(project: &Project) -> Vec<Value> {
    project.read("out.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn runs_and_scores_every_task() {
    let project = benchmark();
    let outcome = project.run("bench set --out out.jsonl --parallel 2");
    outcome
        .assert_prints(0, &["sums 2 2 0 0 0 3 3", "syntax 1 0 0 1 0 0 2", "no_trace 1 2", "Score: 3 of 5 in 3 runs"]);
    let records = records(&project);
    let wraps = records.iter().find(|record| record["task"] == "sums/deep/wraps").unwrap();
    assert_eq!((&wraps["version"], &wraps["inputs"]), (&json!(1), &json!(["2147483647"])));
}

#[test]
fn names_and_messages_do_not_depend_on_the_path() {
    let project = benchmark();
    project.run("bench set/syntax/broken.yml --out out.jsonl").assert_prints(0, &["Score: 0 of 2"]);
    let record = &records(&project)[0];
    assert_eq!(record["task"], "syntax/broken");
    assert!(record["reason"]["message"].as_str().unwrap().contains("syntax/broken/Main.java:4"), "{record}");
    assert!(!record.to_string().contains("a project"), "{record}");
}

#[test]
fn resumes_and_redoes_a_cut_off_line() {
    let project = benchmark();
    let whole = lines(&["safe", "violation", "safe"], 77.0);
    project.write("out.jsonl", &whole[..whole.len() - 20]);
    project.run("bench set --out out.jsonl --timeout 5").assert_wrong_call("--timeout 60");
    project.run("bench set --out out.jsonl").assert_prints(0, &["Score: 3 of 5 in 3 runs"]);
    let records = records(&project);
    assert!(project.read("out.jsonl").starts_with(&lines(&["safe", "violation"], 77.0)));
    assert_eq!((records.len(), &records[2]["reason"]["code"]), (3, &json!("no_trace")));
}

#[test]
fn other_damage_is_named_and_left_alone() {
    let project = benchmark();
    let first = lines(&["safe"], 1.0);
    for (content, cause) in [
        (format!("{first}{}\n{first}", &first[..30]), "out.jsonl, line 2"),
        ("my notes".into(), "out.jsonl, line 1"),
        (first.replace("\"version\":1", "\"version\":2"), "version 2"),
    ] {
        project.write("out.jsonl", &content).run("bench set --out out.jsonl").assert_wrong_call(cause);
        assert_eq!(project.read("out.jsonl"), content);
    }
}

#[test]
fn compares_with_a_baseline() {
    let project = benchmark();
    project.write("before.jsonl", lines(&["safe", "violation", "unknown"], 4.0));
    project.write("out.jsonl", lines(&["safe", "safe", "safe"], 1.0));
    project.run("bench set --out out.jsonl --baseline before.jsonl").assert_prints(
        1,
        &[
            "sums/deep/wraps valid-assert: violation -> safe (-33)",
            "syntax/broken valid-assert: unknown -> safe (+2)",
            "New wrong verdicts: sums/deep/wraps",
            "2 flipped, 2 points gained, 33 lost, 1 newly wrong",
            "got right: 0.25",
            "Score: -28 of 5",
        ],
    );
}

#[test]
fn labels_correct_the_score() {
    let project = benchmark();
    project.write("out.jsonl", lines(&["violation", "violation", "unknown"], 1.0));
    project.run("bench set --out out.jsonl").assert_prints(1, &["Wrong verdicts: sums/holds", "Score: -15 of 5"]);
    project.write("labels.tsv", "task\tproperty\tverdict\r\nsums/holds\tvalid-assert\tViolation\twhy\r\n\r\n");
    project.run("bench set --out out.jsonl --labels labels.tsv").assert_prints(0, &["Score: 2 of 4"]);
    project.write("labels.tsv", "sums/holds\tvalid-assert\tperhaps\n");
    project.run("bench set --labels labels.tsv").assert_wrong_call("labels.tsv, line 1");
}

#[test]
fn reruns_only_what_was_lost() {
    let project = benchmark();
    project.write("before.jsonl", lines(&["safe", "violation", "unknown"], 1.0));
    project.run("bench set --only-lost before.jsonl").assert_prints(0, &["syntax 1", "in 1 runs"]);
}

#[test]
fn a_run_without_an_answer_is_a_crash() {
    let project = benchmark();
    std::fs::remove_dir_all(project.path("set/sums/holds")).unwrap();
    let parts = ["Crashes: sums/holds valid-assert", "cannot read", "0 unknown, 1 crashed"];
    project.run("bench set/sums/holds.yml").assert_prints(1, &parts);
}
