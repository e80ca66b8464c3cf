//! A scratch folder of Java files, and the command run in it.

use serde_json::Value;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const VALID_ASSERT: &str = "CHECK( init(Main.main()), LTL(G assert) )\n";
pub const NO_RUNTIME_EXCEPTION: &str = "CHECK(init(Main.main()), LTL(G ! uncaught(java.lang.RuntimeException)))\n";
pub const NO_DEADLOCK: &str = "CHECK( init(Main.main()), LTL(G !deadlock) )\n";

/// Bodies of `main`.
pub const HOLDS: &str = "int x = Verifier.nondetInt();\nif (x > 5) assert x > 4;";
pub const OVERFLOWS: &str = "int x = Verifier.nondetInt();\nassert x + 1 > x;";
pub const DIVIDES_BY_ZERO: &str = "int x = 1 / (Verifier.nondetInt() - 7);";
/// Fails after more rounds than any run can follow.
pub const ENDLESS: &str = "for (long h = 1; ; h = h * 6364136223846793005L + 1442695040888963407L) assert h != 42;";

/// A class whose `main` starts on line 4.
pub fn class(name: &str, body: &str) -> String {
    format!(
        "import org.sosy_lab.sv_benchmarks.Verifier;\npublic class {name} {{\n  \
         public static void main(String[] args) {{\n{body}\n  }}\n}}\n"
    )
}

/// A class that plain `javac` can compile.
pub fn plain_class(name: &str, body: &str) -> String {
    format!("public class {name} {{ public static void main(String[] args) {{ {body} }} }}\n")
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// All tests keep their compiled classes here.
pub fn shared_cache() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache")
}

pub struct Project(tempfile::TempDir);

impl Project {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("a project ").tempdir().unwrap())
    }

    pub fn with_main(body: &str) -> Self {
        let project = Self::new();
        project.write("Main.java", class("Main", body));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn edit(&self, name: &str, change: impl FnOnce(&mut Vec<u8>)) {
        let mut bytes = fs::read(self.path(name)).unwrap();
        change(&mut bytes);
        self.write(name, bytes);
    }

    pub fn script(&self, name: &str, body: &str) -> PathBuf {
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        self.path(name)
    }

    /// Runs a command line such as `javac -d out Main.java` with the default JDK.
    pub fn jdk_tool(&self, line: &str) -> &Self {
        let (tool, arguments) = line.split_once(' ').unwrap();
        let tool = beanproof_classes::Jdk::locate(None).unwrap().home().join("bin").join(tool);
        let output = Command::new(tool).args(arguments.split(' ')).current_dir(self.path("")).output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
        self
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_beanproof"));
        command.args(line.split(' ')).current_dir(self.path(""));
        command.env("BEANPROOF_CACHE", shared_cache());
        command
    }

    pub fn run(&self, line: &str) -> Outcome {
        Outcome::of(&mut self.command(line))
    }

    pub fn verify(&self, arguments: &str) -> Outcome {
        self.run(&format!("verify --json {arguments}"))
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    fn answer(&self, status: i32, verdict: &str) -> Value {
        assert_eq!(self.status, Some(status), "{self:#?}");
        let answer: Value = serde_json::from_str(&self.stdout).unwrap();
        assert_eq!(answer["verdict"], verdict);
        answer
    }

    #[track_caller]
    pub fn assert_safe(&self) -> Value {
        self.answer(0, "safe")
    }

    #[track_caller]
    pub fn assert_violation(&self) -> Value {
        self.answer(1, "violation")
    }

    /// Some reason must have this code, and `cause` in its message.
    #[track_caller]
    pub fn assert_unknown(&self, code: &str, cause: &str) -> Value {
        let answer = self.answer(3, "unknown");
        let matches = |reason: &Value| reason["code"] == code && reason["message"].as_str().unwrap().contains(cause);
        assert!(answer["reasons"].as_array().unwrap().iter().any(matches), "no {code} with `{cause}`: {answer:#}");
        answer
    }

    #[track_caller]
    pub fn assert_wrong_call(&self, cause: &str) {
        assert!(self.status == Some(2) && self.stdout.is_empty() && self.stderr.contains(cause), "{self:#?}");
    }

    /// Runs of white space count as one space.
    #[track_caller]
    pub fn assert_prints(&self, status: i32, parts: &[&str]) {
        assert_eq!(self.status, Some(status), "{self:#?}");
        let printed = self.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
        for part in parts {
            assert!(printed.contains(part), "no `{part}` in:\n{}", self.stdout);
        }
    }
}
