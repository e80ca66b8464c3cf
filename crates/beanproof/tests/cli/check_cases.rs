//! The methods in `tests/methods`, whose `README.md` has the format, and the JUnit tests that `check` writes for them.

use crate::project::*;
use beanproof_report::{CheckDocument, MethodEntry, VerdictName};
use std::io::Write;
use std::path::Path;
use std::{env, fs};

const WEB: [&str; 4] = ["spring3-web", "spring3-core", "servlet-api", "jakarta-servlet-api"];
const JUNIT: [&str; 3] = ["junit-jupiter-api", "junit-jupiter-engine", "junit-platform-launcher"];

/// A class path of Debian's jars, or `None` if one is missing and none is demanded.
fn debian_jars(names: &[&str]) -> Option<String> {
    let paths: Vec<_> = names.iter().map(|name| format!("/usr/share/java/{name}.jar")).collect();
    let Some(missing) = paths.iter().find(|path| !Path::new(path).exists()) else { return Some(paths.join(":")) };
    let is_demanded = ["CI", "BEANPROOF_TEST_ALL"].iter().any(|name| env::var_os(name).is_some());
    assert!(!is_demanded, "{missing} is missing");
    // The harness would hide what `eprintln!` writes.
    std::io::stderr().write_all(format!("skipped in part: {missing} is missing\n").as_bytes()).unwrap();
    None
}

fn is_met(expected: &str, MethodEntry { result, findings, .. }: &MethodEntry) -> bool {
    let is_as_expected = match expected.split_once(' ') {
        None => result.verdict == VerdictName::Safe,
        Some(("violation", name)) => findings.iter().any(|finding| finding.exception.ends_with(name)),
        Some(("unknown", code)) => result.reasons.iter().any(|entry| entry.reason.code.name() == code),
        _ => result.verdict != VerdictName::Safe,
    };
    is_as_expected && result.stats.execution_errors.is_empty()
}

fn check(project: &Project, name: &str, libraries: &str) {
    let source = fs::read_to_string(repository(&format!("tests/methods/{name}.java"))).unwrap();
    let options = source.lines().next().unwrap().strip_prefix("// options:").unwrap_or_default();
    let outcome = project
        .write(&format!("{name}.java"), &source)
        .run(&format!("check {name}.java --json --timeout 4 --jobs 1 --tests tests --class-path {libraries}{options}"));
    let document: CheckDocument = serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{outcome:#?}"));
    let comments =
        source.lines().zip(1..).filter_map(|(line, number)| Some((line.trim().strip_prefix("// ")?, number)));
    let comments: Vec<_> = comments.filter(|(text, _)| !text.starts_with("options:")).collect();
    let mut unused = comments.clone();
    for method in &document.methods {
        let comment = comments.iter().rfind(|(_, line)| *line < method.location.line).expect(&method.method);
        assert!(is_met(comment.0, method), "expected `{}`: {method:#?}", comment.0);
        unused.retain(|other| other != comment);
    }
    assert!(unused.is_empty(), "these methods were not checked: {unused:?}");
}

/// The tests of findings must fail or be skipped, and the others pass.
fn run_tests(project: &Project, names: &[&str], libraries: &str) {
    let Some(junit) = debian_jars(&JUNIT) else { return };
    let sources: String = names.iter().map(|name| format!(" {name}.java tests/{name}BeanproofTest.java")).collect();
    project.write("RunTests.java", fs::read(repository("benchmark/coverage/RunTests.java")).unwrap());
    project.jdk_tool(&format!("javac -nowarn -d out -cp {junit}:{libraries} RunTests.java{sources}"));
    project
        .write("log", "")
        .jdk_tool(&format!("java -ea -XX:TieredStopAtLevel=1 -cp out:{junit}:{libraries} RunTests out log"));
    let log = project.read("log");
    let (findings, others): (Vec<_>, Vec<_>) = log
        .lines()
        .filter(|line| !line.starts_with("started") && !line.starts_with("done"))
        .partition(|line| line.contains("Finding"));
    let written: usize = names
        .iter()
        .map(|name| project.read(&format!("tests/{name}BeanproofTest.java")).matches("@Test").count())
        .sum();
    assert_eq!(findings.len() + others.len(), written, "{log}");
    assert!(!findings.is_empty() && findings.iter().all(|line| !line.starts_with("passed")), "{log}");
    assert!(!others.is_empty() && others.iter().all(|line| line.starts_with("passed")), "{log}");
}

#[test]
fn methods_of_plain_classes() {
    let (project, names) = (Project::new(), ["Arguments", "EveryException", "Marks", "Policy", "State"]);
    names.iter().for_each(|name| check(&project, name, "."));
    run_tests(&project, &names, ".");
    assert!(project.read("tests/MarksBeanproofTest.java").contains("it would run a method that was a stub"));
}

#[test]
fn spring_handlers_and_servlets() {
    let Some(web) = debian_jars(&WEB) else { return };
    let project = Project::new();
    check(&project, "Web", &web);
    run_tests(&project, &["Web"], &web);
}
