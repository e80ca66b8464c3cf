//! Inputs past the limits in `docs/limits.md`, and large ones within them.

use crate::project::*;
use beanproof_contract::{Input, Location, Property, Violation};
use beanproof_lang::JavaValue;
use beanproof_report::{Sources, WitnessDraft, WitnessFormat};
use std::fs::File;
use std::os::unix::fs::symlink;
use std::process::Command;

/// A run that needs more answers `memory_limit`, and not with the refusal.
const CAP: &str = "--memory 200M";

/// It takes no room on the disk.
fn zeros(project: &Project, name: &str, bytes: u64) {
    File::create(project.write(name, "").path(name)).unwrap().set_len(bytes).unwrap();
}

#[test]
fn a_file_past_its_limit_is_refused_unread() {
    let project = Project::with_main(HOLDS);
    for (file, mebibytes, call) in [
        ("task.yml", 4, "verify task.yml"),
        ("a.prp", 4, "verify Main.java --property a.prp"),
        ("w.yml", 512, "replay w.yml Main.java"),
        ("w.graphml", 512, "replay w.graphml Main.java"),
        ("result.json", 512, "replay result.json Main.java"),
        ("old.json", 512, "check Main.java --baseline old.json"),
    ] {
        zeros(&project, file, (mebibytes << 20) + 1);
        project.run(&format!("{call} {CAP}")).assert_wrong_call(&format!("{file}: it is larger than {mebibytes} MiB"));
    }
    zeros(&project, "out/Main.class", 1 << 30);
    for input in ["out", "out/Main.class"] {
        project.verify(&format!("{input} {CAP}")).assert_unknown("no_trace", "Main.class: it is larger than 64 MiB");
    }
    zeros(&project, "a.jar", 1 << 30);
    project.verify(&format!("a.jar {CAP}")).assert_unknown("no_trace", "a.jar is damaged");
}

#[test]
fn devices_and_pipes_without_a_writer() {
    let project = Project::with_main(HOLDS);
    let kinds = ["java", "class", "jar", "yml"];
    for kind in kinds.into_iter().chain(["prp"]) {
        symlink("/dev/zero", project.path(&format!("zero.{kind}"))).unwrap();
        assert!(Command::new("mkfifo").arg(project.path(&format!("pipe.{kind}"))).status().unwrap().success());
    }
    for file in kinds.into_iter().flat_map(|kind| [format!("zero.{kind}"), format!("pipe.{kind}")]) {
        project.verify(&format!("{file} {CAP}")).assert_wrong_call(&format!("{file} is not a .java"));
    }
    project.verify("Main.java --property zero.prp").assert_wrong_call("zero.prp: it is a device");
    project.verify("Main.java --property pipe.prp").assert_unknown("unsupported_property", "is empty");
    project.verify("Main.java --class-path zero.jar").assert_unknown("no_trace", "zero.jar: it is a device");
    project.verify("Main.java --class-path pipe.jar").assert_unknown("no_trace", "pipe.jar is damaged");
    project.run("replay zero.yml Main.java").assert_wrong_call("zero.yml: it is a device");
    project.run("replay pipe.yml Main.java").assert_wrong_call("it is empty");
}

#[test]
fn a_pipe_with_a_late_writer_is_read() {
    let project = Project::with_main(HOLDS);
    project.write("a.prp", NO_DEADLOCK);
    let mut shell = Command::new("sh");
    shell.args(["-c", "(sleep 0.2; cat a.prp) | \"$0\" verify --json Main.java --property /dev/stdin"]);
    Outcome::of(shell.arg(env!("CARGO_BIN_EXE_beanproof")).current_dir(project.path("")))
        .assert_unknown("unsupported_property", "deadlock");
}

#[test]
fn aliases_entities_and_nesting() {
    let project = Project::with_main(HOLDS);
    let level = |level: usize| format!("a{level}: &a{level} [{}]\n", format!("*a{}, ", level - 1).repeat(9));
    let laughs = format!("a0: &a0 {}\n{}", "ha".repeat(5_000), (1..12).map(level).collect::<String>());
    let deep = "- ".repeat(20_000);
    for yaml in [laughs, format!("deep:\n {deep}x"), format!("deep: {}", "[".repeat(20_000))] {
        project.write("task.yml", &yaml).verify(&format!("task.yml {CAP}")).assert_wrong_call("not an SV-COMP task");
        project.write("w.yml", format!("- {}", yaml.replace('\n', "\n  ")));
        project.run(&format!("replay w.yml Main.java {CAP}")).assert_wrong_call("not a list of witness entries");
    }

    let waypoint =
        format!("{{waypoint: {{type: {}, action: a, location: {{file_name: f, line: 1}}}}}}", "t".repeat(10_000));
    let copies =
        format!("- {{entry_type: violation_sequence, content: [segment: [&w {waypoint}{}]]}}", ", *w".repeat(90));
    let entity = |level: usize| format!("<!ENTITY a{level} '{}'>", format!("&a{};", level - 1).repeat(9));
    let entities = format!("<!DOCTYPE g [<!ENTITY a0 'ha'>{}]><g>&a11;</g>", (1..12).map(entity).collect::<String>());
    for (file, text, cause) in [
        ("w.yml", copies, "not a list of witness entries"),
        ("w.graphml", entities, "DTD"),
        ("w.graphml", "<a>".repeat(200_000), "too deeply nested"),
        ("result.json", format!("{{\"violation\": {{\"inputs\": {}", "[".repeat(200_000)), "cannot replay"),
    ] {
        project.write(file, text).run(&format!("replay {file} Main.java {CAP}")).assert_wrong_call(cause);
    }
}

#[test]
fn the_budget_for_yaml_grows_with_a_long_witness() {
    let location = Some(Location { file: "Main.java".into(), line: 4 });
    let input =
        |number| Input { value: JavaValue::Int(number), location: location.clone(), rank_on_line: 0, source: None };
    let inputs: Vec<_> = (0..5_000).map(input).collect();
    let (property, exception, sources) = (Property::ValidAssert, String::new(), Sources::default());
    let violation = Violation { property, exception, message: None, location, frames: Vec::new(), inputs };
    let text = WitnessFormat::Yaml.write(&WitnessDraft::new(&violation, &sources, &[]).unwrap()).unwrap();
    assert_eq!(WitnessFormat::Yaml.read(&text, &sources).unwrap().inputs.len(), violation.inputs.len());
}
