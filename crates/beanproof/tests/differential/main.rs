//! Runs the calls of each topic in `java/` on a real JVM, and has beanproof prove that it gets the same results.
//! `Topic.java` says how.

#[path = "../common/jdks.rs"]
mod jdks;

use beanproof_classes::Jdk;
use beanproof_report::{Document, VerdictName};
use libtest_mimic::{Arguments, Failed, Trial};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{env, fs};

/// Topics that also run on symbolic inputs.
const SUMMARISED: &[&str] = &["Operators", "Strings", "Builders", "Edits", "Merged", "Numbers", "Memory"];
const LIBRARIES: &[&str] = &["Containers", "Texts", "Formats", "Reflection"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Constant,
    Symbolic,
}

impl Mode {
    /// `BEANPROOF_TEST_ROUNDS` asks for a longer run.
    fn rounds(self) -> String {
        env::var("BEANPROOF_TEST_ROUNDS").unwrap_or(if self == Self::Constant { "24" } else { "4" }.into())
    }
}

/// A JDK, with the topics as it compiles them.
struct Subject {
    home: PathBuf,
    classes: OnceLock<PathBuf>,
}

fn cache() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache")
}

impl Subject {
    fn classes(&self) -> &Path {
        self.classes.get_or_init(|| {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/differential/java");
            let files = fs::read_dir(folder).expect("the topics are readable");
            let sources: Vec<_> = files.map(|file| file.expect("a topic is readable").path()).collect();
            let jdk = Jdk::locate(Some(&self.home)).expect("a usable JDK");
            let deadline = Instant::now() + Duration::from_secs(300);
            beanproof_classes::compile_in(&cache(), &jdk, &sources, &[], deadline)
                .unwrap_or_else(|error| panic!("{error}"))
        })
    }

    /// One line for each call, from the real JVM.
    fn record(&self, topic: &str, mode: Mode) -> Result<Vec<String>, Failed> {
        let output = Command::new(self.home.join("bin/java"))
            .env("LC_ALL", "C.UTF-8")
            .args([
                "-ea",
                "-XX:TieredStopAtLevel=1",
                "-Duser.language=en",
                "-Duser.country=US",
                "-Dfile.encoding=UTF-8",
                "-cp",
            ])
            .arg(self.classes())
            .args(["Topic", topic, &mode.rounds()])
            .output()?;
        if !output.status.success() || output.stdout.is_empty() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        Ok(String::from_utf8(output.stdout)?.lines().map(String::from).collect())
    }

    fn verify(&self, topic: &str, mode: Mode, lines: &[String]) -> Result<Document, Failed> {
        let folder = tempfile::tempdir()?;
        let check = format!("new {topic}().check({}, \"{}\");", mode == Mode::Symbolic, lines.join("\",\n\""));
        fs::write(
            folder.path().join("Main.java"),
            format!("class Main {{ public static void main(String[] a) {{ {check} }} }}"),
        )?;
        let output = Command::new(env!("CARGO_BIN_EXE_beanproof"))
            .env("BEANPROOF_CACHE", cache())
            .args(["verify", "--json", "--jobs", "1", "--timeout", "60", "--java-home"])
            .args([&self.home, Path::new("--class-path"), self.classes(), folder.path()])
            .output()?;
        serde_json::from_slice(&output.stdout).map_err(|_| String::from_utf8_lossy(&output.stderr).into())
    }

    fn agrees(&self, topic: &str, mode: Mode) -> Result<(), Failed> {
        let lines = self.record(topic, mode)?;
        let answer = self.verify(topic, mode, &lines)?;
        if answer.verdict != VerdictName::Safe {
            return Err(describe(&answer).into());
        }
        // A path that was wrongly dropped would compare nothing.
        let runs = if mode == Mode::Constant { lines.len() } else { lines.concat().matches(';').count() };
        if answer.stats.paths <= runs as u64 {
            return Err(format!("{runs} runs were recorded, but only {} paths ended", answer.stats.paths).into());
        }
        Ok(())
    }

    fn bears_out_the_unicode_facts(&self) -> Result<(), Failed> {
        let mut java = Command::new(self.home.join("bin/java"));
        let output = java.args(["-ea", "-cp"]).arg(self.classes()).arg("UnicodeFacts").output()?;
        if output.stdout.starts_with(b"checked") { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
    }

    fn notices_a_changed_result(&self, mode: Mode) -> Result<(), Failed> {
        let mut lines = self.record("Memory", mode)?;
        let (rest, last) = lines[0].trim_end_matches(" ;").rsplit_once(' ').ok_or("a line has several numbers")?;
        lines[0] = format!("{rest} {} ;", last.parse::<i64>()? ^ 1);
        match self.verify("Memory", mode, &lines)? {
            answer if answer.verdict == VerdictName::Violation => Ok(()),
            answer => Err(describe(&answer).into()),
        }
    }
}

/// The places in the topics where beanproof disagrees or gives up.
fn describe(answer: &Document) -> String {
    let reasons = answer.reasons.iter().map(|entry| &entry.reason).chain(&answer.stats.execution_errors);
    let reasons = reasons.map(|reason| (&reason.location, reason.message.as_str()));
    let violation = answer.violation.iter().map(|violation| (&violation.location, violation.exception.as_str()));
    let lines = reasons.chain(violation).map(|(location, what)| match location {
        Some(location) => format!("\n{location}: {what}"),
        None => format!("\n{what}"),
    });
    answer.verdict.name().to_owned() + &lines.collect::<String>()
}

fn main() -> ExitCode {
    let mut trials = Vec::new();
    for (version, home) in jdks::jdks() {
        let subject = Arc::new(Subject { home, classes: OnceLock::new() });
        let facts = subject.clone();
        trials.push(Trial::test(format!("UnicodeFacts::jdk{version}"), move || facts.bears_out_the_unicode_facts()));
        for mode in [Mode::Constant, Mode::Symbolic] {
            for topic in SUMMARISED.iter().chain(if mode == Mode::Constant { LIBRARIES } else { &[] }) {
                let subject = subject.clone();
                trials
                    .push(Trial::test(format!("{topic}::{mode:?}::jdk{version}"), move || subject.agrees(topic, mode)));
            }
            let (name, subject) = (format!("a_changed_result_is_a_violation::{mode:?}::jdk{version}"), subject.clone());
            trials.push(Trial::test(name, move || subject.notices_a_changed_result(mode)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
