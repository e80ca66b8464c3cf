//! A confined child process: its scratch folder, the pipes to it, and its end.

use crate::confine::{Handover, confine};
use crate::wire::{Incoming, Outgoing};
use beanproof_contract::{Budget, Exhausted};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::net::TcpStream;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How often a wait looks at the budget's memory flag.
const BUDGET_CHECK_INTERVAL: Duration = Duration::from_millis(50);
const KEPT_OUTPUT_BYTES: usize = 2048;
const MAX_FRAME_BYTES: usize = 64 << 20;

/// What a command is built from.
pub struct Site<'a> {
    /// A new folder that the child can only read.
    pub read_only: &'a Path,
    /// The working directory, and the only place that the child can write to.
    pub scratch: &'a Path,
    /// The paths by which the child opens the pipe that it reads and the pipe that it writes.
    pub pipes: [String; 2],
}

/// Why no message came.
#[derive(Debug)]
pub enum Silence {
    Exhausted(Exhausted),
    /// The process has ended, or has broken its pipe.
    Closed,
}

pub struct Ended {
    pub status: ExitStatus,
    /// The end of its standard output and error.
    pub output: String,
}

/// Dropping this kills the process, waits for it and removes its folders.
pub struct Process {
    requests: PipeWriter,
    /// Held so that writing to a dead child raises no `SIGPIPE`.
    _requests_reader: PipeReader,
    events: PipeReader,
    received: Vec<u8>,
    /// The thread that owns the child, and the pipe whose closing tells it to kill the child.
    keeper: Option<(JoinHandle<io::Result<Ended>>, PipeWriter)>,
}

impl Process {
    /// Returns at once. If the command cannot be built, confined or spawned, [`Self::end`] says why. The child gets
    /// `connection` in place of the first socket that it connects.
    pub fn spawn(
        build: impl FnOnce(Site) -> io::Result<Command> + Send + 'static,
        connection: Option<Arc<TcpStream>>,
    ) -> io::Result<Self> {
        let (requests_reader, requests) = io::pipe()?;
        let (events, events_writer) = io::pipe()?;
        let (stop_reader, stop) = io::pipe()?;
        let child_ends = (requests_reader.try_clone()?, events_writer);
        // The kernel kills the child when the thread that spawned it ends, so it gets a thread that outlives it.
        let keeper = thread::Builder::new()
            .name("jvm-keeper".into())
            .spawn(|| keep(build, connection, child_ends, stop_reader))?;
        Ok(Self {
            requests,
            _requests_reader: requests_reader,
            events,
            received: Vec::new(),
            keeper: Some((keeper, stop)),
        })
    }

    pub fn send(&mut self, message: Outgoing, budget: &Budget, deadline: Instant) -> Result<(), Silence> {
        // A pipe that is ready takes this much without blocking.
        for chunk in message.into_frame().chunks(libc::PIPE_BUF) {
            let [_, closed] =
                wait([(self.requests.as_fd(), libc::POLLOUT), (self.events.as_fd(), 0)], budget, deadline)?;
            if closed {
                return Err(Silence::Closed);
            }
            self.requests.write_all(chunk).map_err(|_| Silence::Closed)?;
        }
        Ok(())
    }

    pub fn receive(&mut self, budget: &Budget, deadline: Instant) -> Result<Incoming, Silence> {
        loop {
            if let Some(message) = Incoming::split_off(&mut self.received) {
                return Ok(message);
            }
            wait([(self.events.as_fd(), libc::POLLIN)], budget, deadline)?;
            if self.received.len() > MAX_FRAME_BYTES || !read_some(&mut self.events, &mut self.received) {
                return Err(Silence::Closed);
            }
        }
    }

    /// Kills the process if it still runs. An error means that it never started.
    pub fn end(&mut self) -> io::Result<Ended> {
        let (keeper, stop) = self.keeper.take().ok_or_else(|| io::Error::other("it has already ended"))?;
        drop(stop);
        keeper.join().unwrap_or_else(|_| Err(io::Error::other("the thread that watches it panicked")))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// The child's whole life: spawns it, drains its output until `stop` closes, kills it and cleans up.
fn keep(
    build: impl FnOnce(Site) -> io::Result<Command>,
    connection: Option<Arc<TcpStream>>,
    child_ends: (PipeReader, PipeWriter),
    stop: PipeReader,
) -> io::Result<Ended> {
    let folder = tempfile::Builder::new().prefix("beanproof-jvm-").tempdir()?;
    let (read_only, scratch) = (folder.path().join("harness"), folder.path().join("scratch"));
    std::fs::create_dir(&read_only)?;
    std::fs::create_dir(&scratch)?;
    let inherited = [child_ends.0.as_raw_fd(), child_ends.1.as_raw_fd()];
    let pipes = inherited.map(|descriptor| format!("/proc/self/fd/{descriptor}"));
    let mut command = build(Site { read_only: &read_only, scratch: &scratch, pipes })?;
    let (mut output, output_writer) = io::pipe()?;
    command.current_dir(&scratch).stdin(Stdio::null()).stdout(output_writer.try_clone()?).stderr(output_writer);
    let mut handover = connection.map(Handover::intercept).transpose()?;
    confine(&mut command, &scratch, inherited, handover.as_ref())?;
    let mut child = command.spawn()?;
    drop((command, child_ends));

    // Ends when the agent has connected, or when a child that never does is given up.
    while let Some(open) = &handover {
        match poll([(open.as_fd(), libc::POLLIN), (stop.as_fd(), libc::POLLIN)], None) {
            [_, true] => handover = None,
            [true, false] => handover = handover.and_then(Handover::answer),
            [false, false] => {}
        }
    }

    let mut tail = Vec::new();
    let mut drain = |output: &mut PipeReader| {
        let open = read_some(output, &mut tail);
        tail.drain(..tail.len().saturating_sub(KEPT_OUTPUT_BYTES));
        open
    };
    loop {
        match poll([(output.as_fd(), libc::POLLIN), (stop.as_fd(), libc::POLLIN)], None) {
            [_, true] => break,
            [true, false] if !drain(&mut output) => while poll([(stop.as_fd(), libc::POLLIN)], None) != [true] {},
            _ => {}
        }
    }
    child.kill()?;
    let status = child.wait()?;
    while drain(&mut output) {}
    Ok(Ended { status, output: String::from_utf8_lossy(&tail).trim().to_owned() })
}

/// Appends what one read gives. False at the end of the pipe.
fn read_some(pipe: &mut PipeReader, bytes: &mut Vec<u8>) -> bool {
    let mut chunk = [0; 4096];
    match pipe.read(&mut chunk) {
        Ok(count) => {
            bytes.extend_from_slice(&chunk[..count]);
            count > 0
        }
        Err(error) => error.kind() == io::ErrorKind::Interrupted,
    }
}

fn wait<const N: usize>(
    wanted: [(BorrowedFd, libc::c_short); N],
    budget: &Budget,
    deadline: Instant,
) -> Result<[bool; N], Silence> {
    loop {
        budget.check().map_err(Silence::Exhausted)?;
        let left = deadline.checked_duration_since(Instant::now()).ok_or(Silence::Exhausted(Exhausted::Time))?;
        let ready = poll(wanted, Some(left.min(BUDGET_CHECK_INTERVAL)));
        if ready.contains(&true) {
            return Ok(ready);
        }
    }
}

/// Which descriptors are ready or closed. None are, if a signal or the time-out came first.
fn poll<const N: usize>(wanted: [(BorrowedFd, libc::c_short); N], timeout: Option<Duration>) -> [bool; N] {
    let mut entries =
        wanted.map(|(descriptor, events)| libc::pollfd { fd: descriptor.as_raw_fd(), events, revents: 0 });
    let milliseconds = timeout.map_or(-1, |timeout| timeout.as_millis() as libc::c_int + 1);
    // SAFETY: the pointer and the count describe `entries`, whose descriptors are borrowed for the call.
    unsafe { libc::poll(entries.as_mut_ptr(), N as libc::nfds_t, milliseconds) };
    entries.map(|entry| entry.revents != 0)
}
