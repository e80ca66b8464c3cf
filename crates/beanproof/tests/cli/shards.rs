//! Shards of `bench` and `check`: merging their files, and going on after a kill.

use crate::bench::benchmark;
use crate::project::*;
use serde_json::Value;
use std::process::Stdio;
use std::time::Duration;

#[test]
fn the_shards_of_a_benchmark_merge_into_its_report() {
    let project = benchmark();
    let whole = project.run("bench set --out whole.jsonl --witnesses kept");
    project
        .run("replay kept/sums/deep/wraps.valid-assert.yml set/sums/deep/wraps.yml")
        .assert_prints(0, &["CONFIRMED"]);
    let shard = |number| project.run(&format!("bench set --shard {number}/2 --out {number}.jsonl"));
    shard(1);
    project.run("bench --merge 1.jsonl").assert_wrong_call("hold 2 of 3 runs");
    shard(2);
    project.edit("1.jsonl", |bytes| bytes.truncate(bytes.len() - 9));
    project.run("bench --merge 1.jsonl 2.jsonl").assert_wrong_call("the last line of 1.jsonl is cut off");
    shard(1);

    let merge = "bench --merge 2.jsonl 1.jsonl 2.jsonl --out all.jsonl";
    let without_times = |text: &str| text.split_whitespace().filter(|word| !word.contains('.')).collect::<String>();
    for _ in 0..2 {
        assert_eq!(without_times(&project.run(merge).stdout), without_times(&whole.stdout));
        assert_eq!(project.read("all.jsonl").lines().count(), 3);
    }
    project.write("other.jsonl", project.read("2.jsonl").replace("\"timeout\":60.0", "\"timeout\":5"));
    project.run("bench --merge 1.jsonl other.jsonl").assert_wrong_call("other.jsonl with --timeout 5");
}

#[test]
fn the_page_has_the_families_the_curves_and_the_flips() {
    let line = |task: &str, verdict: &str| {
        format!(
            "{{\"version\":1,\"task\":\"{task}\",\"property\":\"valid-assert\",\"expected\":\"violation\",\
             \"verdict\":\"{verdict}\",\"timeout\":10,\"wall_seconds\":0.5}}\n"
        )
    };
    let published = include_str!("../../src/bench/gdart-2026.tsv").lines().nth(1).unwrap().split('\t').next().unwrap();
    let project = Project::new();
    project.write("now.jsonl", line(published, "violation") + &line("<x-evil>/a", "violation"));
    project.write("before.jsonl", line(published, "violation") + &line("<x-evil>/a", "unknown"));
    project
        .run("bench --merge now.jsonl --baseline before.jsonl --report page.html")
        .assert_prints(0, &["Score: 2 of 2"]);
    let page = project.read("page.html");
    for part in [
        "<td>&lt;x-evil&gt;</td><td>1</td>",
        "beanproof, 2 runs: 2 points",
        "baseline, 2 runs: 1 points",
        "GDart, on other hardware: 1 points",
        "<td>&lt;x-evil&gt;/a valid-assert</td><td>unknown</td><td>violation</td><td>+1</td>",
    ] {
        assert!(page.contains(part), "no `{part}` in {page}");
    }
}

/// Two methods share a failing helper, and each takes one of its sides.
const LIBRARY: &str = "public class Library {
    public static int low(int x) { return x < 0 ? helper(x) : 0; }
    public static int high(int x) { return x >= 0 ? helper(x) : 0; }
    public static int half(int x) { return x / 2; }
    private static int helper(int x) {
        int size = x < 0 ? -x : x;
        return 100 / (size - 5);
    }
}";

/// The parts of a result that no clock has a say in.
fn essentials(project: &Project, file: &str) -> Value {
    let result: Value = serde_json::from_str(&project.read(file)).unwrap();
    let method = |method: &Value| ["method", "verdict", "branches"].map(|field| method[field].clone());
    let methods: Vec<_> = result["methods"].as_array().unwrap().iter().map(method).collect();
    serde_json::json!([methods, result["findings"], result["coverage"]])
}

#[test]
fn the_shards_of_a_check_merge_into_its_report() {
    let project = Project::new();
    project
        .write("Library.java", LIBRARY)
        .run("check Library.java --stats whole.json")
        .assert_prints(1, &["findings: 1"]);
    for number in 1..=2 {
        project.run(&format!("check Library.java --shard {number}/2 --stats {number}.json"));
    }
    let merged = project.run("check --merge 2.json 1.json 2.json --stats all.json --source-path . --report all.html");
    merged.assert_prints(1, &["findings: 1", "return 100 / (size - 5);"]);
    assert_eq!(essentials(&project, "all.json"), essentials(&project, "whole.json"));
    project.run("check --merge 1.json 2.json --baseline whole.json").assert_prints(0, &["known"]);

    project.run("check Library.java --shard 2/2 --stats other.json --timeout 9");
    project.write("cut.json", &project.read("2.json")[..99]).write("empty.json", "");
    for (files, cause) in [
        ("1.json", "shard 2/2 is not among the files"),
        ("1.json other.json", "shards of different runs"),
        ("1.json cut.json", "cannot merge cut.json: it is cut off"),
        ("1.json empty.json", "has not finished"),
        ("whole.json", "not made by `check --shard`"),
    ] {
        project.run(&format!("check --merge {files}")).assert_wrong_call(cause);
    }
}

#[test]
fn a_killed_shard_keeps_its_outcomes_for_the_same_program_only() {
    let source = |body| {
        format!(
            "public class Slow {{ public static void first(int x) {{ {body} }} public static void second() {{ {ENDLESS} }} }}"
        )
    };
    let (project, line) = (Project::new(), "check Slow.java --jobs 1 --timeout 2 --shard 1/1 --stats 1.json");
    let mut shard = project.write("Slow.java", source("")).command(line).stdout(Stdio::null()).spawn().unwrap();
    let checkpoint = || std::fs::read_to_string(project.path("1.json.partial")).unwrap_or_default();
    while checkpoint().matches('\n').count() < 2 {
        assert!(shard.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    shard.kill().and_then(|()| shard.wait()).unwrap();

    let left = checkpoint() + "[1,{\"result\":";
    project.write("1.json.partial", &left).write("tmp/.keep", "");
    let resumed = Outcome::of(project.command(line).env("TMPDIR", project.path("tmp")));
    assert_eq!(project.path("tmp").read_dir().unwrap().count(), 1, "temporary files are left");
    resumed.assert_prints(3, &["1 UNKNOWN, 1 SAFE (2 methods"]);
    assert!(resumed.stderr.contains("has checked 1 of its methods") && checkpoint().is_empty(), "{resumed:?}");
    let edited = project.write("1.json.partial", &left).write("Slow.java", source("assert x != 1;")).run(line);
    edited.assert_prints(1, &["1 VIOLATION, 1 UNKNOWN, 0 SAFE"]);
}
