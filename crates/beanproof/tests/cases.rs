//! One test for each program in `tests/cases`, each property and each JDK. `tests/cases/README.md` has the format.

#[path = "common/jdks.rs"]
mod jdks;

use beanproof_contract::{Property, Reason, ReasonCode};
use beanproof_report::Document;
use libtest_mimic::{Arguments, Failed, Trial};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

/// Topics in which the JDK's code plays no great part, so that one JDK will do.
const OF_OWN_CODE: [&str; 3] = ["pitfalls/", "proofs/", "prover/"];

/// What a case's header says of one property.
#[derive(Clone, Default)]
struct Expectation {
    verdicts: Vec<String>,
    reasons: Vec<String>,
    execution_errors: Vec<String>,
    oldest_jdk: u32,
    is_for_proofs_only: bool,
}

impl Expectation {
    fn read(folder: &Path, property: Property) -> Self {
        let source = fs::read_to_string(folder.join("Main.java")).expect("a case has a Main.java");
        let mut expected = Self::default();
        let header = source.lines().map_while(|line| line.strip_prefix("// "));
        for (key, value) in header.filter_map(|line| line.split_once(": ")) {
            let (value, only_for) = value.split_once(" for ").unwrap_or((value, property.name()));
            match key {
                _ if only_for != property.name() => {}
                _ if key == property.name() => expected.verdicts = value.split(" or ").map(String::from).collect(),
                "reason" => expected.reasons.push(value.into()),
                "execution-error" => expected.execution_errors.push(value.into()),
                "jdk" => expected.oldest_jdk = value.trim_end_matches('+').parse().expect("a version such as 21+"),
                _ => {}
            }
        }
        assert!(!expected.verdicts.is_empty(), "{} has no verdict for {}", folder.display(), property.name());
        expected
    }

    /// A case about the prover also runs with nothing else that could find its failure first. If it has no failure to
    /// confirm, it runs only so.
    fn for_the_prover(self) -> Vec<Self> {
        let unproved = Self { verdicts: vec!["unknown".into()], is_for_proofs_only: true, ..self.clone() };
        match self.verdicts.join(" or ").as_str() {
            "violation" => vec![self, unproved],
            "unknown" => vec![unproved],
            _ => vec![self],
        }
    }

    /// An open case may also be `UNKNOWN`, for any reason.
    fn is_met_by(&self, answer: &Document, is_open: bool) -> bool {
        let verdict = answer.verdict.name();
        let reasons: Vec<Reason> = answer.reasons.iter().map(|entry| entry.reason.clone()).collect();
        let errors = &answer.stats.execution_errors;
        let has = |found: &[Reason], code: &str| found.iter().any(|reason| reason.code.name() == code);
        let is_exact = self.verdicts.iter().any(|accepted| accepted == verdict)
            && (verdict != "unknown" || self.reasons.iter().all(|code| has(&reasons, code)))
            && self.execution_errors.iter().all(|code| has(errors, code));
        let is_faulty = has(&reasons, "internal_error") || has(errors, "internal_error");
        !is_faulty && (is_exact || is_open && verdict == "unknown")
    }
}

fn check(folder: &Path, property: Property, jdk: &Path, expected: &Expectation, is_open: bool) -> Result<(), Failed> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_beanproof"));
    command
        .env("BEANPROOF_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"))
        .args(["verify", "--json", "--jobs", "1", "--property", property.name()])
        .args([
            "--timeout",
            if is_open {
                "2"
            } else if expected.is_for_proofs_only {
                "4"
            } else {
                "10"
            },
        ])
        .args(expected.is_for_proofs_only.then_some("--proofs-only"))
        .arg("--java-home")
        .args([jdk, folder]);
    let mut output = command.output()?;
    // A moment in which the machine is busy should fail no test.
    let has_overrun = |answer: Document| {
        !expected.is_met_by(&answer, is_open)
            && answer.reasons.iter().any(|entry| entry.reason.code == ReasonCode::Timeout)
    };
    if serde_json::from_slice(&output.stdout).is_ok_and(has_overrun) {
        output = command.output()?;
    }
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    match serde_json::from_str(&stdout) {
        Ok(answer) if expected.is_met_by(&answer, is_open) => Ok(()),
        _ => Err(format!(
            "expected {}, with the reasons {:?} and the execution errors {:?}\n{}\n{stdout}{stderr}",
            expected.verdicts.join(" or "),
            expected.reasons,
            expected.execution_errors,
            output.status
        )
        .into()),
    }
}

/// Gives each source folder its class folder, unless it is more than sources that compile. A `javac` for each case would
/// take most of the tests' time.
fn compile_together(jdk: &Path, verifier: &Path, folders: &BTreeSet<(PathBuf, PathBuf)>) {
    let mut java = Command::new(jdk.join("bin/java"));
    java.args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]);
    java.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/common/CompileEach.java")).arg(verifier);
    java.args(folders.iter().flat_map(|(sources, classes)| [sources, classes]));
    assert!(java.status().expect("java starts").success());
}

fn main() -> ExitCode {
    let arguments = Arguments::from_args();
    let scratch = tempfile::tempdir().expect("there is a temporary folder");
    let mut to_compile: BTreeMap<PathBuf, BTreeSet<_>> = BTreeMap::new();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases");
    let open = fs::read_to_string(root.join("open.txt")).expect("open.txt exists");
    let open: Vec<&str> = open.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    for name in &open {
        assert!(root.join(name).join("Main.java").exists(), "open.txt lists {name}, which is no case");
    }
    let jdks = jdks::jdks();
    let mut trials = Vec::new();
    for entry in walkdir::WalkDir::new(&root).min_depth(2).max_depth(2).sort_by_file_name() {
        let folder = entry.expect("the cases are readable").into_path();
        let name = folder.strip_prefix(&root).expect("a case lies below the root").display().to_string();
        let is_open = open.contains(&name.as_str());
        for property in Property::ALL {
            let expected = Expectation::read(&folder, property);
            for expected in if name.starts_with("prover/") { expected.for_the_prover() } else { vec![expected] } {
                // The first two tend to use up their time.
                let is_of_own_code =
                    OF_OWN_CODE.iter().any(|topic| name.starts_with(topic)) && expected.oldest_jdk == 0;
                let jdk_count = if is_open || expected.is_for_proofs_only || is_of_own_code { 1 } else { jdks.len() };
                for (version, home) in jdks.iter().take(jdk_count).cloned() {
                    let is_too_old = version < expected.oldest_jdk;
                    let mode = if expected.is_for_proofs_only { "::proofs-only" } else { "" };
                    let (folder, expected) = (folder.clone(), expected.clone());
                    let classes = scratch.path().join(format!("jdk{version}/{name}"));
                    to_compile.entry(home.clone()).or_default().insert((folder.clone(), classes.clone()));
                    let test = move || {
                        let input = if classes.exists() { &classes } else { &folder };
                        check(input, property, &home, &expected, is_open)
                    };
                    let trial = Trial::test(format!("{name}::{}{mode}::jdk{version}", property.name()), test);
                    trials.push(trial.with_ignored_flag(is_too_old));
                }
            }
        }
    }
    if arguments.filter.is_none() && !arguments.list {
        let verifier = scratch.path().join("verifier");
        beanproof_classes::write_verifier_classes(&verifier).expect("the scratch folder is writable");
        std::thread::scope(|scope| {
            for (jdk, folders) in &to_compile {
                scope.spawn(|| compile_together(jdk, &verifier, folders));
            }
        });
    }
    libtest_mimic::run(&arguments, trials).exit_code()
}
