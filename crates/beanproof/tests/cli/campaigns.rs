//! Seeded samples of the campaigns that look for a wrong `SAFE` from the prover.

use crate::project::Project;
use std::path::{Path, PathBuf};
use std::process::Command;

const BEANPROOF: &str = env!("CARGO_BIN_EXE_beanproof");

struct Summary {
    status: Option<i32>,
    text: String,
}

impl Summary {
    fn of(project: &Project, beanproof: impl AsRef<Path>, arguments: &str) -> Self {
        let output = Command::new("python3")
            .current_dir(project.path(""))
            .arg(crate::project::repository("benchmark/campaign"))
            .args(["--timeout", "2", "--beanproof"])
            .arg(beanproof.as_ref())
            .args(arguments.split(' '))
            .output()
            .expect("python3 is on the PATH");
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        Self { status: output.status.code(), text }
    }

    /// How many programs of this kind there were, and how many of them were proved.
    fn row(&self, truth: &str) -> (u32, u32) {
        let row = self.text.lines().find_map(|line| line.strip_prefix(truth)).unwrap_or("0 0");
        let counts: Vec<u32> = row.split_whitespace().map(|count| count.parse().unwrap()).collect();
        (counts[0], counts[1])
    }

    fn assert_sound(&self, failing: u32, proved: &str) {
        assert!(self.status == Some(0) && !self.text.contains("FAULT"), "{}", self.text);
        assert!(self.row("fails").0 >= failing && self.row(proved).1 > 0, "{}", self.text);
    }
}

/// A beanproof that gives `answer` whenever a shell `condition` holds.
fn stand_in(project: &Project, condition: &str, answer: &str) -> PathBuf {
    project.script("stand-in", &format!("{condition} && exec echo '{answer}'\nexec '{BEANPROOF}' \"$@\""))
}

#[test]
fn no_failing_generated_program_is_proved() {
    Summary::of(&Project::new(), BEANPROOF, "generated --count 40").assert_sound(15, "holds");
}

#[test]
fn no_failing_mutant_of_a_generated_program_is_proved() {
    Summary::of(&Project::new(), BEANPROOF, "mutants --count 20").assert_sound(20, "original");
}

#[test]
fn no_failing_mutant_of_a_program_in_a_folder_is_proved() {
    let project = Project::with_main(
        "int n = Verifier.nondetInt(), level = 0;
         Verifier.assume(n <= 100);
         for (int i = 0; i < n; i++) level = level < 80 ? level + 1 : 0;
         assert level <= 80;",
    );
    Summary::of(&project, BEANPROOF, "mutants --count 1 --programs .").assert_sound(1, "original");
}

#[test]
fn a_prover_that_proves_everything_is_caught() {
    let project = Project::new();
    let prover = stand_in(&project, "[ $1 = verify ]", r#"{"verdict": "safe"}"#);
    for arguments in ["generated --count 8", "mutants --count 1"] {
        let Summary { status, text } = Summary::of(&project, &prover, arguments);
        assert!(status == Some(1) && text.contains("WRONG SAFE") && text.contains("class Main"), "{text}");
    }
}

#[test]
fn a_mutant_that_the_confined_jvm_does_not_confirm_is_reported_and_not_counted() {
    let project = Project::new();
    let first_replay = r#"[ $1 = replay ] && mkdir "$0.ran""#;
    let doubter = stand_in(&project, first_replay, r#"{"outcome": "rejected", "message": "it passes"}"#);
    let summary = Summary::of(&project, doubter, "mutants --count 1");
    assert!(summary.status == Some(1) && summary.text.contains("DISPUTED (it passes"), "{}", summary.text);
    assert_eq!((summary.row("disputed").0, summary.row("fails").0), (1, 1));
}
