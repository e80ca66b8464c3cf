//! Compiles a test's program and starts it, confined or not.

use beanproof_classes::{ClassPath, Jdk, compile_in};
use beanproof_contract::{Budget, Property};
use beanproof_lang::JavaValue;
use beanproof_replay::{Failure, RealJvm, Replay};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, fs};

pub const PASSED: Replay = Replay::Passed { stack_overflow: false };
const PATIENCE: Duration = Duration::from_secs(180);
const IMPORTS: &str = "import org.sosy_lab.sv_benchmarks.Verifier; import java.io.*; import java.net.*; \
    import java.nio.file.*; import java.nio.file.attribute.*; import java.util.*;";

pub fn jdks() -> Vec<Arc<Jdk>> {
    let listed = env::var_os("BEANPROOF_TEST_JDKS").unwrap_or_default();
    let homes = env::split_paths(&listed).filter(|home| !home.as_os_str().is_empty());
    let mut jdks = vec![Jdk::locate(None).unwrap()];
    jdks.extend(homes.map(|home| Jdk::locate(Some(&home)).unwrap()));
    jdks.sort_by(|a, b| a.home().cmp(b.home()));
    jdks.dedup_by(|a, b| a.home() == b.home());
    jdks
}

pub struct Program {
    pub jdk: Arc<Jdk>,
    pub entries: Vec<PathBuf>,
}

impl Program {
    /// `source` becomes `Main.java`, with common imports put in front of its first line.
    pub fn compile(jdk: &Arc<Jdk>, source: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (package, rest) =
            source.split_at(if source.starts_with("package") { source.find(';').unwrap() + 1 } else { 0 });
        let file = folder.path().join("Main.java");
        fs::write(&file, format!("{package}{IMPORTS}{rest}")).unwrap();
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("replay cache");
        let classes = compile_in(&cache, jdk, &[file], &[], Instant::now() + PATIENCE).unwrap();
        Self { jdk: jdk.clone(), entries: vec![classes] }
    }

    pub fn on_each_jdk(source: &str) -> impl Iterator<Item = Self> {
        jdks().into_iter().map(|jdk| Self::compile(&jdk, source))
    }

    pub fn start_with(&self, main_class: &str, budget: Arc<Budget>) -> RealJvm {
        RealJvm::start(Arc::new(ClassPath::new(self.jdk.clone(), self.entries.clone()).unwrap()), main_class, budget)
    }

    pub fn start(&self, main_class: &str) -> RealJvm {
        self.start_with(main_class, budget(PATIENCE))
    }

    pub fn replay(&self, main_class: &str, inputs: &[JavaValue], property: Property) -> Replay {
        self.start(main_class).replay(inputs, property)
    }

    pub fn run_unconfined(&self, main_class: &str, args: &[&str]) -> Output {
        let mut java = Command::new(self.jdk.java());
        java.args(["-ea", "-cp"]).arg(env::join_paths(&self.entries).unwrap()).arg(main_class).args(args);
        java.output().unwrap()
    }
}

pub fn budget(time: Duration) -> Arc<Budget> {
    Arc::new(Budget::until(Instant::now() + time))
}

pub fn string(text: &str) -> JavaValue {
    JavaValue::String(text.encode_utf16().collect())
}

#[track_caller]
pub fn failure(replay: Replay) -> Failure {
    match replay {
        Replay::Failed(failure) => failure,
        other => panic!("expected a failure, got {other:?}"),
    }
}

#[track_caller]
pub fn message(replay: Replay) -> String {
    failure(replay).message.expect("a message")
}
