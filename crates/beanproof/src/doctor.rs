//! `beanproof doctor`: tries each thing that a run needs from the machine.

use anyhow::{Context, anyhow, ensure};
use beanproof_classes::{ClassPath, Jdk, cache_dir};
use beanproof_contract::Budget;
use beanproof_replay::{RealJvm, Unavailable, landlock_version};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
pub struct Arguments {
    /// The JDK to try [default: JAVA_HOME, else the java on PATH]
    #[arg(long, value_name = "DIR")]
    java_home: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<i32> {
    let jdk = Jdk::locate(arguments.java_home.as_deref());
    let confinement = confinement(jdk.as_ref().ok());
    let parts = [
        ("JDK", jdk.map_err(Into::into).and_then(|jdk| compiler(&jdk))),
        ("solver", beanproof_solve::describe_z3(budget()).map_err(Into::into)),
        ("confinement", confinement),
        ("cache", cache()),
    ];
    let mut text = format!("beanproof {}\n", env!("CARGO_PKG_VERSION"));
    for (name, found) in &parts {
        text += &match found {
            Ok(description) => format!("ok       {name}: {description}\n"),
            Err(fault) => format!("MISSING  {name}: {fault:#}\n"),
        };
    }
    crate::print(&text)?;
    Ok(if parts.iter().all(|(_, found)| found.is_ok()) { 0 } else { crate::WRONG_CALL })
}

fn budget() -> Arc<Budget> {
    Arc::new(Budget::until(Instant::now() + PATIENCE))
}

fn compiler(jdk: &Jdk) -> anyhow::Result<String> {
    ensure!(jdk.tool("javac").is_file(), "{jdk:?} has no javac, which sources need; install a whole JDK, 17 or later");
    Ok(format!("{jdk:?}"))
}

fn confinement(jdk: Option<&Arc<Jdk>>) -> anyhow::Result<String> {
    let remedy = "no violation can be confirmed; use Linux 5.13 or later with `landlock` in its `lsm=` boot option, \
        and let a container make the landlock and seccomp calls";
    let version = landlock_version().map_err(|cause| anyhow!("the kernel has no Landlock ({cause}), so {remedy}"))?;
    let Some(jdk) = jdk else { return Ok(format!("Landlock {version}; no JVM was there to try it on")) };
    let class_path = Arc::new(ClassPath::new(jdk.clone(), Vec::new())?);
    let answer = RealJvm::for_one_replay(class_path, "", budget()).system_property("java.version");
    answer.map_err(|Unavailable(cause)| {
        anyhow!("{cause}; a replay needs seccomp, /proc and a temporary folder that it can write (TMPDIR)")
    })?;
    Ok(format!("Landlock {version} and seccomp; a confined JVM has answered"))
}

fn cache() -> anyhow::Result<String> {
    let folder = cache_dir();
    let written = std::fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder));
    written.with_context(|| {
        format!("set BEANPROOF_CACHE to another folder, since {} cannot be written", folder.display())
    })?;
    Ok(folder.display().to_string())
}
