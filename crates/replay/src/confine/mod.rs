//! Confines a child process between `fork` and `exec`. If any step fails, the child never runs.

mod files;
mod handover;
mod syscalls;

pub use files::landlock_version;
pub use handover::Handover;

use std::io;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

/// The cap on the Java heap, however much memory the run has.
pub const MOST_HEAP_MEGABYTES: u64 = 2048;
/// The cap on all private memory: the heap, and room for thread stacks, compiled code and direct buffers.
const DATA_BYTES: u64 = (MOST_HEAP_MEGABYTES + 1024) << 20;
const FILE_BYTES: u64 = 64 << 20;
/// The kernel ignores a core limit of 0 when dumps go to a pipe. A limit of 1 stops those too.
const CORE_BYTES: u64 = 1;

/// Makes `command` start confined: it can write only below `scratch`, and of this process's descriptors it gets only
/// `inherited` and its standard streams. It is killed when the *thread* that spawns it ends.
pub fn confine(
    command: &mut Command,
    scratch: &Path,
    inherited: [RawFd; 2],
    handover: Option<&Handover>,
) -> io::Result<()> {
    let ruleset = files::ruleset(Path::new(command.get_program()), scratch)?;
    let mut filter = syscalls::Filter::new(handover)?;
    let parent = std::process::id();
    let in_child = move || {
        // SAFETY: these calls take only integers and a pointer to a live `rlimit`.
        unsafe {
            check(libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong))?;
            if std::os::unix::process::parent_id() != parent {
                return Err(io::ErrorKind::NotFound.into());
            }
            // A session of its own has no terminal to read from.
            check(libc::setsid())?;
            // A JVM turns these into an exit code, which would pass for the program's own end.
            for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGTERM] {
                libc::signal(signal, libc::SIG_IGN);
            }
            for (resource, cap) in
                [(libc::RLIMIT_DATA, DATA_BYTES), (libc::RLIMIT_FSIZE, FILE_BYTES), (libc::RLIMIT_CORE, CORE_BYTES)]
            {
                let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
                check(libc::getrlimit(resource, &mut limit))?;
                let cap = cap.min(limit.rlim_max);
                check(libc::setrlimit(resource, &libc::rlimit { rlim_cur: cap, rlim_max: cap }))?;
            }
            check(libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC))?;
            for descriptor in inherited {
                check(libc::fcntl(descriptor, libc::F_SETFD, 0))?;
            }
            check(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1_u64, 0_u64, 0_u64, 0_u64))?;
            check(libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0))?;
        }
        filter.install()
    };
    // SAFETY: the closure only makes system calls. It neither allocates nor takes a lock.
    unsafe { command.pre_exec(in_child) };
    Ok(())
}

fn check(result: impl Into<i64>) -> io::Result<()> {
    if result.into() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
