//! Finds Z3, and talks to it as a child process that can be killed.

use beanproof_contract::Budget;
use beanproof_term::meter;
use std::env;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::solver::Undecided;

const REMEDY: &str = "install it with `pip install z3-solver==5.5.0.0`, or set BEANPROOF_Z3 to a z3 executable";
const MEGABYTES: u32 = 2048;
/// Z3 echoes this when it has answered all that came before.
const END: &str = "<end>";
/// Every use of an operator that SMT-LIB leaves unspecified is guarded, so Z3 may pick its value.
/// Each question pops the scope of the one before, and the first `check-sat` is the slow one.
const PRELUDE: &str = "(set-option :rewriter.hi_fp_unspecified true)\n(push)(check-sat)\n";

#[derive(Debug, thiserror::Error)]
pub enum NoSolver {
    #[error("BEANPROOF_Z3 names {}, which is not an executable file; {REMEDY}", .0.display())]
    NotExecutable(PathBuf),
    #[error("the Z3 solver is neither beside beanproof nor on PATH; {REMEDY}")]
    NotFound,
    #[error("{} does not answer as Z3 does; {REMEDY}", .0.display())]
    Silent(PathBuf),
}

/// Looks at `BEANPROOF_Z3`, then beside this executable, then on `PATH`.
pub fn find_z3() -> Result<PathBuf, NoSolver> {
    if let Some(named) = env::var_os("BEANPROOF_Z3").filter(|named| !named.is_empty()).map(PathBuf::from) {
        // A bare name would be looked up on PATH when it is run.
        let absolute = std::path::absolute(&named).ok().filter(|path| is_executable(path));
        return absolute.ok_or(NoSolver::NotExecutable(named));
    }
    let beside = env::current_exe().and_then(|own| own.canonicalize()).map(|own| own.with_file_name("z3"));
    let folders = env::var_os("PATH").unwrap_or_default();
    let on_path = env::split_paths(&folders).filter(|folder| folder.is_absolute()).map(|folder| folder.join("z3"));
    beside.into_iter().chain(on_path).find(|path| is_executable(path)).ok_or(NoSolver::NotFound)
}

/// Starts the Z3 that a run would use, and gives its version and place.
pub fn describe_z3(budget: Arc<Budget>) -> Result<String, NoSolver> {
    let path = find_z3()?;
    let reply = Process::start(&path, budget).and_then(|mut z3| z3.fetch("(get-info :version)"));
    match reply.ok().as_deref().and_then(|reply| reply.strip_circumfix("(:version \"", "\")")) {
        Some(version) => Ok(format!("Z3 {version} at {}", path.display())),
        None => Err(NoSolver::Silent(path)),
    }
}

fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// How often a wait looks at whether the run has ended.
const BUDGET_POLL: Duration = Duration::from_millis(20);

/// How long Z3 may take to start or to print a model, and to notice that its time is up.
const START_TIME: Duration = Duration::from_secs(5);
const GRACE: Duration = Duration::from_millis(100);
/// The clock stops Z3 once it takes this many times longer than its count of work says, and this long besides.
const SLOWEST_PACE: u32 = 8;
const LEAST_PATIENCE: Duration = Duration::from_millis(150);
/// What the meter charges for a call, and for each byte of it.
const CALL_NANOSECONDS: u64 = 500_000;
const BYTE_NANOSECONDS: u64 = 200;

/// A running Z3. After an error it is in no known state, and must be dropped, which kills it.
pub struct Process {
    child: Child,
    /// Its standard input and output. Unlike a pipe, a socket has time-outs.
    socket: UnixStream,
    budget: Arc<Budget>,
}

impl Process {
    pub fn start(executable: &Path, budget: Arc<Budget>) -> Result<Self, Undecided> {
        let spawn = || {
            let (socket, theirs) = UnixStream::pair()?;
            let mut command = Command::new(executable);
            command.args(["-in", "-smt2", &format!("-memory:{MEGABYTES}")]).stderr(Stdio::null());
            command.stdin(OwnedFd::from(theirs.try_clone()?)).stdout(OwnedFd::from(theirs));
            #[cfg(target_os = "linux")]
            die_with_this_thread(&mut command);
            io::Result::Ok(Self { child: command.spawn()?, socket, budget })
        };
        let mut process = spawn().map_err(|error| Undecided::Died(format!("{}: {error}", executable.display())))?;
        process.fetch(PRELUDE)?;
        Ok(process)
    }

    /// Sends commands, and returns all that Z3 prints in reply.
    fn ask(&mut self, commands: &str, deadline: Instant) -> Result<String, Undecided> {
        let reply = self.exchange(commands, deadline).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => Undecided::Overran,
            _ => Undecided::Died("it exited without an answer".into()),
        })?;
        // After an error Z3 goes on without the command, so what it then answers is about another problem.
        match reply.lines().find(|line| line.starts_with("(error")) {
            Some(error) if error.contains("canceled") || error.contains("limit") || error.contains("timeout") => {
                Err(Undecided::GaveUp)
            }
            Some(error) => Err(Undecided::Died(error.into())),
            None => Ok(reply),
        }
    }

    /// Has Z3 `solve` within about `time` on the meter, and gives its answer.
    ///
    /// The limit is put in Z3's own count of its work, at `unit` each, so that the answer repeats. The clock only catches the theories
    /// in which that count barely moves.
    pub fn solve(&mut self, script: &str, solve: &str, time: Duration, unit: Duration) -> Result<String, Undecided> {
        let resources = (time.div_duration_f64(unit) as u64).clamp(1, u32::MAX.into());
        let patience = time * SLOWEST_PACE + LEAST_PATIENCE;
        let deadline = self.budget.deadline().min(Instant::now() + patience + GRACE);
        // The limits are lifted again at once, or they would cut short the commands that follow.
        let question = format!(
            "{script}(get-info :rlimit)(set-option :rlimit {resources})(set-option :timeout {}){solve}\n\
             (set-option :rlimit 0)(set-option :timeout {})(get-info :rlimit)",
            patience.as_millis(),
            u32::MAX
        );
        let lost = |fault: &Undecided| if *fault == Undecided::Overran { patience + GRACE } else { time };
        let reply = self.ask(&question, deadline).inspect_err(|fault| meter::advance(lost(fault).as_nanos() as u64))?;
        let count = |line: &str| line.strip_circumfix("(:rlimit ", ")")?.parse::<u64>().ok();
        let answer = match reply.lines().collect::<Vec<_>>()[..] {
            [before, answer, after] => count(after).zip(count(before)).map(|counts| (answer, counts)),
            _ => None,
        };
        let unreadable = || Undecided::Died(format!("it answered {:?}", reply.chars().take(80).collect::<String>()));
        let (answer, (after, before)) = answer.ok_or_else(unreadable)?;
        let spent = if answer == "unknown" { resources } else { after.saturating_sub(before).min(resources) };
        meter::advance(CALL_NANOSECONDS + script.len() as u64 * BYTE_NANOSECONDS + spent * unit.as_nanos() as u64);
        Ok(answer.into())
    }

    /// Sends commands that take no search, such as a request for the last model.
    pub fn fetch(&mut self, request: &str) -> Result<String, Undecided> {
        self.ask(request, self.budget.deadline().min(Instant::now() + START_TIME))
    }

    fn exchange(&mut self, commands: &str, deadline: Instant) -> io::Result<String> {
        let remaining = || match deadline.saturating_duration_since(Instant::now()) {
            Duration::ZERO => Err(io::Error::from(ErrorKind::TimedOut)),
            remaining => Ok(Some(remaining)),
        };
        // One write may wait for its whole time-out several times over, unless it fits the socket's buffer.
        for mut chunk in format!("{commands}(echo \"{END}\")\n").as_bytes().chunks(1 << 15) {
            while !chunk.is_empty() {
                self.socket.set_write_timeout(remaining()?)?;
                chunk = &chunk[retrying(|| self.socket.write(chunk))?..];
            }
        }
        let (mut reply, mut buffer) = (Vec::new(), [0; 4096]);
        loop {
            if let Some(answer) = reply.trim_ascii_end().strip_suffix(END.as_bytes()) {
                return Ok(String::from_utf8_lossy(answer).trim().into());
            }
            self.socket.set_read_timeout(remaining()?.min(Some(BUDGET_POLL)))?;
            match retrying(|| self.socket.read(&mut buffer)) {
                Err(error) if error.kind() == ErrorKind::WouldBlock && self.budget.check().is_ok() => {}
                count => reply.extend(&buffer[..count?]),
            }
        }
    }
}

/// The number of bytes that `transfer` moved, which is 0 if a signal interrupted it. The end of the stream is an error.
fn retrying(transfer: impl FnOnce() -> io::Result<usize>) -> io::Result<usize> {
    match transfer() {
        Ok(0) => Err(ErrorKind::UnexpectedEof.into()),
        Err(error) if error.kind() == ErrorKind::Interrupted => Ok(0),
        other => other,
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if the child is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(target_os = "linux")]
fn die_with_this_thread(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    // SAFETY: between fork and exec the closure makes one system call, and neither allocates nor takes a lock.
    unsafe {
        command.pre_exec(|| match libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        });
    }
}
