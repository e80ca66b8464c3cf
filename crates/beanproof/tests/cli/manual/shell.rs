//! A shell in which the manual's commands run as they are written, among small files with the names that it uses.
//!
//! Its `PATH` has only the commands of this file. So an example that calls any other fails until it is listed here.

use crate::project::*;
use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;
use std::sync::LazyLock;

/// Starts each command. `has_options` fails unless a Python program's `--help` has each option among its arguments.
const PRELUDE: &str = r#"set -eu
PATH=$REAL_PATH
has_options() {
    help=$(python3 -B "$REPOSITORY/$1" --help)
    for word; do
        case $word in --*) echo "$help" | grep -qE -- "$word([^a-z-]|$)" || { echo "no $word" >&2; exit 1; } ;; esac
    done
}"#;

/// The real command. A violation is no failure of an example, but `UNKNOWN`, `REJECTED` and a wrong verdict are.
/// `--debug` would wait on a fixed port, so that call is only parsed; `debugger.rs` attaches to a free one.
const BEANPROOF: &str = r#"case " $* " in
    *" --debug "*) "$REAL_BEANPROOF" "$@" --help >/dev/null ;;
    " verify "* | " check "*) "$REAL_BEANPROOF" "$@" || [ $? -eq 1 ] ;;
    *) "$REAL_BEANPROOF" "$@" ;;
esac"#;

/// Runs the tasks of an array, or a wrapped command, here and now.
const SBATCH: &str = r#"while :; do
    case $1 in
        --wrap) PATH=$MANUAL_PATH exec /bin/sh -ec "$2" ;;
        --array=*) tasks=$(seq $(echo "${1#*=}" | tr - ' ')) ;;
        --parsable | --dependency=afterok:1) ;;
        *) break ;;
    esac
    shift
done
script=$REPOSITORY/packaging/archive/$1 && shift
for task in $tasks; do SLURM_ARRAY_TASK_ID=$task BEANPROOF=$REAL_BEANPROOF sh "$script" "$@" >&2; done
echo 1"#;

/// Turns the built Maven project into a built Gradle project.
const GRADLE: &str = r#"rm pom.xml app/pom.xml && touch settings.gradle app/build.gradle
mkdir -p app/build/classes/java && mv app/target/classes app/build/classes/java/main"#;

const IS_IN_REPOSITORY: &str = r#"test -x "$REPOSITORY/$0""#;

pub struct StandIn {
    pub command: &'static str,
    /// Why the real one cannot run in a test.
    pub reason: &'static str,
    script: &'static str,
}

const fn stand_in(command: &'static str, reason: &'static str, script: &'static str) -> StandIn {
    StandIn { command, reason, script }
}

pub const STAND_INS: &[StandIn] = &[
    stand_in("scripts/beanproof", "it makes a release build", r#"PATH=$MANUAL_PATH exec beanproof "$@""#),
    stand_in("scripts/with-z3", "the tests run under it already", r#"PATH=$MANUAL_PATH exec "$@""#),
    stand_in("scripts/test", "it would run this test", IS_IN_REPOSITORY),
    stand_in("scripts/package", "it makes a release build; CI runs it after the tests", IS_IN_REPOSITORY),
    stand_in("packaging/check", "it downloads BenchExec; CI runs it after the tests", IS_IN_REPOSITORY),
    stand_in("python3", "campaigns and measurements take long, and need real libraries", r#"has_options "$@""#),
    stand_in("benchmark/invert/generate", "all its tasks take minutes", r#""$REPOSITORY/$0" "$@" 1"#),
    stand_in("pip", "it downloads and builds; `packaging/check` installs the wheel", ""),
    stand_in("rustup", "it downloads", ""),
    stand_in("cargo", "it builds", ""),
    stand_in("mvn", "it downloads its plugins, so the project here is built already", ""),
    stand_in("gradle", "it is not installed", GRADLE),
    stand_in("sbatch", "it needs a cluster", SBATCH),
    stand_in("benchexec", "it needs cgroups", r#"test -f "$REPOSITORY/packaging/archive/$1""#),
    stand_in("jdb", "nothing of this test's listens on its port", ""),
];

const TEXT: &str = "package com.acme;\n\
    public class Text { public static int wrap(String text, int width) { return 80 / width; } }\n";

/// [`TEXT`] as a class file and as a jar.
static LIBRARY: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    let project = Project::new();
    project.write("Text.java", TEXT).jdk_tool("javac -d . Text.java").jdk_tool("jar cf text.jar com");
    ["com/acme/Text.class", "text.jar"].map(|name| fs::read(project.path(name)).unwrap())
});

pub struct Shell(pub Project);

impl Shell {
    pub fn new() -> Self {
        let project = crate::bench::benchmark();
        let command = |name: &str, script: &str| {
            let path = if name.contains('/') { name.into() } else { format!("bin/{name}") };
            project.script(&path, &format!("{PRELUDE}\n{script}"));
        };
        command("beanproof", BEANPROOF);
        STAND_INS.iter().for_each(|stand_in| command(stand_in.command, stand_in.script));

        // `run-swat.sh` calls the `beanproof` beside it.
        command("./run-swat.sh", r#"sh archive/run-swat.sh "$@""#);
        project.write("archive/run-swat.sh", fs::read(repository("packaging/archive/run-swat.sh")).unwrap());
        symlink(env!("CARGO_BIN_EXE_beanproof"), project.path("archive/beanproof")).unwrap();
        project.write("valid-assert.prp", VALID_ASSERT).write("task/Main.java", class("Main", OVERFLOWS));

        let folders = [".local/share/bash-completion/completions", ".zfunc", ".config/fish/completions"];
        for folder in folders.into_iter().chain(["common", "sv-benchmarks", "examples"]) {
            fs::create_dir_all(project.path(folder)).unwrap();
        }
        fs::rename(project.path("set"), project.path("sv-benchmarks/java")).unwrap();
        for example in fs::read_dir(repository("examples")).unwrap().map(Result::unwrap) {
            fs::copy(example.path(), project.path("examples").join(example.file_name())).unwrap();
        }
        let corrections = "benchmark/label-corrections.tsv";
        project.write(corrections, fs::read(repository(corrections)).unwrap());

        let [class, jar] = &*LIBRARY;
        project.write("library.jar", jar).write("lib.jar", jar).write("commons-lang3.jar", jar);
        project.write("pom.xml", "").write("app/pom.xml", "").write("app/src/main/java/com/acme/Text.java", TEXT);
        project.write("app/target/classes/com/acme/Text.class", class);
        Self(project)
    }

    /// What `script` prints. Each of its commands must succeed.
    pub fn run(&self, script: &str) -> String {
        let script = script.replace("TASKS", "sv-benchmarks/java").replace("CLASS...", "com.acme.Text");
        let mut shell = Command::new("/bin/sh");
        shell.args(["-euxc", &script]).current_dir(self.0.path(""));
        shell.env("PATH", self.0.path("bin")).env("MANUAL_PATH", self.0.path("bin")).env("HOME", self.0.path(""));
        shell.env("REAL_PATH", std::env::var_os("PATH").unwrap()).env("REPOSITORY", repository(""));
        shell.env("REAL_BEANPROOF", env!("CARGO_BIN_EXE_beanproof")).env("BEANPROOF_CACHE", shared_cache());
        let Outcome { status, stdout, stderr } = Outcome::of(&mut shell);
        assert_eq!(status, Some(0), "{stderr}\n{stdout}\nA command that a test cannot run belongs in STAND_INS.");
        stdout
    }
}
