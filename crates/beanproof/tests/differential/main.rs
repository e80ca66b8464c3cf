//! Runs the calls of each topic in `java/` on a real JVM, and has beanproof prove that it gets the same results.
//! `Topic.java` says how.

mod allowed;
#[path = "../common/jdks.rs"]
mod jdks;

use beanproof_classes::{ClassPath, Jdk};
use beanproof_report::{Document, VerdictName};
use libtest_mimic::{Arguments, Failed, Trial};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{env, fs};

/// Topics that also run on symbolic inputs.
const SUMMARISED: &[&str] = &["Operators", "Strings", "Builders", "Edits", "Merged", "Numbers", "Memory"];
/// Topics whose summaries allow several results, among which the real one has to be.
const APPROXIMATED: &[&str] = &["Approximations", "Transcendentals"];
/// Programs that check on a real JVM what summaries take for granted.
const FACTS: &[&str] = &["UnicodeFacts", "RegexFacts"];
const LIBRARIES: &[&str] = &["Containers", "Texts", "Formats", "Reflection", "Resources"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Constant,
    Symbolic,
    Approximate,
}

impl Mode {
    /// `BEANPROOF_TEST_ROUNDS` asks for a longer run.
    fn rounds(self) -> String {
        let usual = match self {
            Self::Constant => "24",
            Self::Symbolic => "4",
            Self::Approximate => "8",
        };
        env::var("BEANPROOF_TEST_ROUNDS").unwrap_or(usual.into())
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
            self.compile(&sources, &[])
        })
    }

    fn class_path(&self) -> String {
        format!("{}:{}/tests/differential/resources", self.classes().display(), env!("CARGO_MANIFEST_DIR"))
    }

    fn jdk(&self) -> Arc<Jdk> {
        Jdk::locate(Some(&self.home)).expect("a usable JDK")
    }

    fn compile(&self, sources: &[PathBuf], class_path: &[PathBuf]) -> PathBuf {
        let deadline = Instant::now() + Duration::from_secs(300);
        beanproof_classes::compile_in(&cache(), &self.jdk(), sources, class_path, deadline)
            .unwrap_or_else(|error| panic!("{error}"))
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
            .arg(self.class_path())
            .args(["Topic", topic, &mode.rounds()])
            .output()?;
        if !output.status.success() || output.stdout.is_empty() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        Ok(String::from_utf8(output.stdout)?.lines().map(String::from).collect())
    }

    fn verify(&self, topic: &str, mode: Mode, lines: &[String]) -> Result<Document, Failed> {
        let folder = tempfile::tempdir()?;
        write_main(folder.path(), &format!("new {topic}().check({}, {})", mode == Mode::Symbolic, literals(lines)))?;
        let output = Command::new(env!("CARGO_BIN_EXE_beanproof"))
            .env("BEANPROOF_CACHE", cache())
            .args(["verify", "--json", "--jobs", "1", "--timeout", "60", "--java-home"])
            .args([&self.home, Path::new("--class-path"), self.class_path().as_ref(), folder.path()])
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

    /// What is wrong with each call: a recorded result that no path gives, or that no approximation ever does.
    fn faults_of_approximations(&self, topic: &str, lines: &[String]) -> Result<Vec<String>, Failed> {
        let folder = tempfile::tempdir()?;
        let source = write_main(folder.path(), &format!("new {topic}().seek({})", literals(lines)))?;
        let topics = self.classes().to_owned();
        let main = self.compile(&[source], std::slice::from_ref(&topics));
        let allowed = allowed::rounds(ClassPath::new(self.jdk(), vec![main, topics])?)?;
        let (mut faults, mut first) = (Vec::new(), 0);
        for (call, line) in lines.iter().enumerate() {
            let rounds = first..first + line.matches(';').count();
            let missing = rounds.clone().filter(|round| !allowed.contains_key(round));
            faults.extend(missing.map(|round| format!("call {call} rules out round {}", round - first)));
            first = rounds.end;
            if !allowed.range(rounds).any(|(_, &is_approximate)| is_approximate) {
                faults.push(format!("call {call} was never approximated"));
            }
        }
        Ok(faults)
    }

    fn allows(&self, topic: &str) -> Result<(), Failed> {
        let faults = self.faults_of_approximations(topic, &self.record(topic, Mode::Approximate)?)?;
        if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
    }

    /// The first call turns `a` into `A`, which its summary knows.
    fn rules_out_a_changed_result(&self) -> Result<(), Failed> {
        let recorded = self.record("Approximations", Mode::Approximate)?;
        let first_round = |line: &String| line.split_inclusive(';').take(1).collect();
        let mut lines: Vec<String> = recorded.iter().map(first_round).collect();
        lines[0] = lines[0].replacen(" 65 ", " 66 ", 1);
        let faults = self.faults_of_approximations("Approximations", &lines)?;
        match faults.iter().filter(|fault| fault.contains("rules out")).collect::<Vec<_>>()[..] {
            [only] if only == "call 0 rules out round 0" => Ok(()),
            _ => Err(format!("{faults:?}").into()),
        }
    }

    fn bears_out(&self, facts: &str) -> Result<(), Failed> {
        let mut java = Command::new(self.home.join("bin/java"));
        let output = java.args(["-ea", "-cp"]).arg(self.classes()).arg(facts).output()?;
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

fn literals(lines: &[String]) -> String {
    format!("\"{}\"", lines.join("\",\n\""))
}

fn write_main(folder: &Path, call: &str) -> Result<PathBuf, Failed> {
    let path = folder.join("Main.java");
    fs::write(&path, format!("class Main {{ public static void main(String[] a) {{ {call}; }} }}"))?;
    Ok(path)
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
        for facts in FACTS {
            let subject = subject.clone();
            trials.push(Trial::test(format!("{facts}::jdk{version}"), move || subject.bears_out(facts)));
        }
        for topic in APPROXIMATED {
            let subject = subject.clone();
            trials.push(Trial::test(format!("{topic}::Approximate::jdk{version}"), move || subject.allows(topic)));
        }
        let (name, changed) = (format!("a_changed_result_is_ruled_out::Approximate::jdk{version}"), subject.clone());
        trials.push(Trial::test(name, move || changed.rules_out_a_changed_result()));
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
