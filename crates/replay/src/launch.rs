//! The `java` command that starts the harness, and the files that it needs.

use crate::Program;
use crate::confine::MOST_HEAP_MEGABYTES;
use crate::process::Site;
use crate::thread_patch;
use beanproof_classes::verifier_classes;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

const HARNESS_CLASSES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/classes.rs"));
const BOOT_PACKAGE: &str = "beanproof/boot/";
/// With less, the JVM that is asked about the string pool could collect garbage.
const LEAST_HEAP_MEGABYTES: u64 = 512;

const FLAGS: &[&str] = &[
    "-ea",
    // The default but on the smallest machines. JDK 17 starts faster with it, and pools more strings.
    "-XX:+UseG1GC",
    // The cap is ours, so a program must not get to handle its OutOfMemoryError.
    "-XX:+CrashOnOutOfMemoryError",
    "-XX:+SuppressFatalErrorMessage",
    "-XX:-OmitStackTraceInFastThrow",
    "-XX:-UsePerfData",
    "-XX:+DisableAttachMechanism",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Dfile.encoding=UTF-8",
];

/// How a JVM differs from a plain one.
#[derive(Clone, Copy, Default)]
pub struct Setup {
    /// `assert` statements are rewritten so that they report their failure.
    pub watch_assertions: bool,
    /// `Thread` is patched so that it reports an uncaught exception whoever handles it. The JVM then starts slower.
    pub patch_dispatch: bool,
    /// Garbage collection, which drops strings from the pool, is put off for as long as possible.
    pub keep_pool: bool,
    /// The program's calls to the outside world go to the stand-ins, which take inputs.
    pub inject_world: bool,
}

pub fn java_command(program: &Program, setup: Setup, site: Site) -> io::Result<Command> {
    let Program { class_path, main_class, budget, debugger } = program;
    // Garbage alone can fill the heap, so it must fit beside the analysis.
    let heap_megabytes = ((budget.memory_limit() >> 20) / 2).clamp(LEAST_HEAP_MEGABYTES, MOST_HEAP_MEGABYTES);
    let jdk = class_path.jdk();
    let mut java = Command::new(jdk.java());
    for options in ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"] {
        java.env_remove(options);
    }
    java.env("LC_ALL", "C.UTF-8").args(FLAGS).arg(format!("-Xmx{heap_megabytes}m"));
    java.arg(with_path("-Djava.io.tmpdir=", site.scratch));
    if debugger.is_some() {
        // The address is never used: the agent is handed a socket that is connected already.
        java.arg("-agentlib:jdwp=transport=dt_socket,server=n,suspend=y,address=127.0.0.1:1");
    }
    if setup.keep_pool {
        java.arg(format!("-Xmn{}m", heap_megabytes / 2));
    }

    let (boot, own): (Vec<_>, Vec<_>) = HARNESS_CLASSES.iter().partition(|(name, _)| name.starts_with(BOOT_PACKAGE));
    let harness = site.read_only.join("classes");
    write_classes(&harness, own.iter().chain(verifier_classes()))?;
    if setup.inject_world {
        write_classes(&harness, beanproof_world::CLASSES.iter())?;
    }
    if setup.patch_dispatch {
        let patch = site.read_only.join("java.base");
        let thread = thread_patch::patched_thread(jdk)?;
        write_classes(&patch, boot.iter().chain(&[(thread_patch::THREAD, thread.as_slice())]))?;
        java.arg(with_path("--patch-module=java.base=", &patch));
        java.arg("--add-exports=java.base/beanproof.boot=ALL-UNNAMED");
    }

    // The program's entries are there for its resources, so one that a class path cannot spell is left out.
    let entries = class_path.entries().iter().flat_map(std::path::absolute);
    let entries = entries.filter(|entry| env::join_paths([entry]).is_ok());
    java.arg("-cp").arg(env::join_paths([harness].into_iter().chain(entries)).map_err(io::Error::other)?);
    java.arg("beanproof.harness.Harness").args(site.pipes);
    java.arg(main_class.replace('/', ".")).arg(jdk.feature_version().to_string());
    Ok(java)
}

fn with_path(option: &str, path: &Path) -> OsString {
    let mut argument = OsString::from(option);
    argument.push(path);
    argument
}

fn write_classes<'a>(root: &Path, classes: impl Iterator<Item = &'a (&'a str, &'a [u8])>) -> io::Result<()> {
    for (name, bytes) in classes {
        let file = root.join(format!("{name}.class"));
        fs::create_dir_all(file.parent().unwrap_or(root))?;
        fs::write(file, bytes)?;
    }
    Ok(())
}
