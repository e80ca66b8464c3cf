//! Runs javac, unaffected by the environment, and never for longer than the deadline or than beanproof.

use crate::cache::Fingerprint;
use crate::javac_archive::Archives;
use crate::{CompileError, Jdk};
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, io, thread};

/// The options that shape javac's output.
pub(crate) const OPTIONS: [&str; 5] = ["-g", "-encoding", "UTF-8", "-proc:none", "-nowarn"];

/// A short run is fastest without the optimising compiler, much inlining and the threads of a parallel collector.
const JVM_OPTIONS: [&str; 4] =
    ["-J-XX:TieredStopAtLevel=1", "-J-XX:C1MaxInlineSize=10", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData"];

const CLEARED_VARIABLES: [&str; 4] = ["JAVA_TOOL_OPTIONS", "JDK_JAVAC_OPTIONS", "_JAVA_OPTIONS", "CLASSPATH"];

/// Writing the archive about doubles one run, so a run with less time than this leaves it to a later one.
const TIME_TO_ARCHIVE: Duration = Duration::from_secs(5);

/// javac's exit status for errors in the sources.
const REJECTED: i32 = 1;
/// javac gives that status for a full disk too, with these words before the class and the cause.
const CANNOT_WRITE: &str = "error: error while writing ";

pub(crate) struct Job<'a> {
    pub sources: &'a [PathBuf],
    pub class_path: &'a [PathBuf],
    pub output: &'a Path,
    /// A folder of the cache for this run alone.
    pub scratch: &'a Path,
}

pub(crate) fn run(jdk: &Jdk, job: &Job<'_>, cache: &Path, deadline: Instant) -> Result<(), CompileError> {
    let mut key = Fingerprint::default();
    key.add_jdk(jdk)?;
    key.add(JVM_OPTIONS.join(" "));
    let archives = Archives(cache.join("javac").join(key.finish()));
    if let Some(archive) = archives.find_intact() {
        return launch(jdk, job, Some(prefixed("-J-XX:SharedArchiveFile=", &archive)), cache, deadline);
    }
    // A cache that is new may be thrown away after this run, as in a container.
    let is_cache_kept = archives.0.exists();
    _ = fs::create_dir_all(&archives.0);
    if is_cache_kept && Instant::now() + TIME_TO_ARCHIVE < deadline {
        let written = job.scratch.join("javac.jsa");
        match launch(jdk, job, Some(prefixed("-J-XX:ArchiveClassesAtExit=", &written)), cache, deadline) {
            Ok(()) => {
                // The classes are good even if the archive cannot be kept.
                _ = archives.publish(&written);
                return Ok(());
            }
            // A JDK that was built without class data sharing refuses the option.
            Err(CompileError::Failed(_)) => {}
            Err(error) => return Err(error),
        }
    }
    launch(jdk, job, None, cache, deadline)
}

fn prefixed(prefix: &str, path: &Path) -> OsString {
    let mut argument = OsString::from(prefix);
    argument.push(path);
    argument
}

fn launch(
    jdk: &Jdk,
    job: &Job<'_>,
    sharing: Option<OsString>,
    cache: &Path,
    deadline: Instant,
) -> Result<(), CompileError> {
    let in_cache = |error| CompileError::in_cache(cache, error);
    let [arguments, diagnostics, console] = ["arguments", "diagnostics", "console"].map(|name| job.scratch.join(name));
    fs::write(&arguments, argument_file(job, &diagnostics)?).map_err(in_cache)?;
    let console_file = File::create(&console).map_err(in_cache)?;

    let javac = jdk.tool("javac");
    let mut command = Command::new(&javac);
    command.args(JVM_OPTIONS).args(sharing).arg(prefixed("@", &arguments));
    command.stdin(Stdio::null()).stdout(console_file.try_clone().map_err(in_cache)?).stderr(console_file);
    // The locale decides how the JVM reads file names and the argument file.
    command.env("LC_ALL", "C.UTF-8");
    for variable in CLEARED_VARIABLES {
        command.env_remove(variable);
    }
    let status = run_until(command, deadline).map_err(|error| {
        CompileError::Failed(format!(
            "cannot run {}: {error}. Sources need a full JDK: name one with --java-home, or pass compiled classes",
            javac.display()
        ))
    })?;
    let status = status.ok_or(CompileError::Timeout)?;
    if status.success() {
        return Ok(());
    }
    let text = |file| String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).trim_end().to_owned();
    let (diagnostics, console) = (text(diagnostics), text(console));
    if let Some((_, cause)) = diagnostics.lines().find_map(|line| line.split_once(CANNOT_WRITE)) {
        return Err(in_cache(io::Error::other(format!("javac cannot write {cause}"))));
    }
    // A JVM that cannot start has the same status, but writes no diagnostics.
    if status.code() == Some(REJECTED) && !diagnostics.is_empty() {
        return Err(CompileError::Rejected(diagnostics));
    }
    // On a full disk, javac cannot even write why it failed.
    fs::write(job.scratch.join("probe"), "room").map_err(in_cache)?;
    Err(CompileError::Failed(format!("javac failed ({status}): {}", [diagnostics, console].join("\n").trim())))
}

fn argument_file(job: &Job<'_>, diagnostics: &Path) -> Result<String, CompileError> {
    let class_path = env::join_paths(job.class_path)
        .map_err(|error| CompileError::Failed(format!("javac cannot take this class path or cache folder: {error}")))?;
    let mut arguments: Vec<PathBuf> = OPTIONS.iter().map(PathBuf::from).collect();
    let valued = [
        ("-Xstdout", diagnostics),
        ("-d", job.output),
        ("-classpath", class_path.as_ref()),
        // A folder without sources, or javac would compile those that it finds on the class path.
        ("-sourcepath", job.output),
    ];
    arguments.extend(valued.into_iter().flat_map(|(option, value)| [option.into(), value.into()]));
    arguments.extend(job.sources.iter().map(|source| {
        let looks_like_option = matches!(source.as_os_str().as_encoded_bytes(), [b'-' | b'@', ..]);
        if looks_like_option { Path::new(".").join(source) } else { source.clone() }
    }));
    arguments.iter().map(|argument| quoted_line(argument)).collect()
}

fn quoted_line(argument: &Path) -> Result<String, CompileError> {
    let text = argument.to_str();
    let text = text.ok_or_else(|| CompileError::Failed(format!("the path {} is not UTF-8", argument.display())))?;
    let escaped = text.replace('\\', r"\\").replace('"', r#"\""#).replace('\n', r"\n").replace('\r', r"\r");
    Ok(format!("\"{escaped}\"\n"))
}

/// `None` if the deadline came first.
fn run_until(mut command: Command, deadline: Instant) -> io::Result<Option<ExitStatus>> {
    const POLL_INTERVAL: Duration = Duration::from_millis(2);
    #[cfg(target_os = "linux")]
    die_with_parent(&mut command);
    let mut child = command.spawn()?;
    while Instant::now() < deadline {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        thread::sleep(POLL_INTERVAL);
    }
    child.kill()?;
    child.wait()?;
    Ok(None)
}

/// The signal comes when the spawning thread ends, so that thread must be the one that waits.
#[cfg(target_os = "linux")]
fn die_with_parent(command: &mut Command) {
    use std::os::unix::process::{CommandExt, parent_id};
    let parent = std::process::id();
    // SAFETY: between fork and exec the closure only makes two system calls; it neither allocates nor locks.
    unsafe {
        command.pre_exec(move || {
            if libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) != 0 {
                return Err(io::Error::last_os_error());
            }
            // The parent may have died before the signal was set.
            if parent_id() == parent { Ok(()) } else { Err(io::ErrorKind::Interrupted.into()) }
        });
    }
}
