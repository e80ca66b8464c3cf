//! This process and its descendants, as Linux's `/proc` shows them: their memory, and their common end.

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, io, mem, process, ptr, thread};

/// Held, and never released, by the thread that ends the process. Holding it puts that end off.
static ENDING: Mutex<()> = Mutex::new(());

/// The kernel's `PF_FORKNOEXEC`.
const FORKED_WITHOUT_EXEC: u64 = 0x40;

/// Resident bytes, at one moment.
pub struct Memory {
    pub own: u64,
    /// With their process ids.
    pub descendants: Vec<(u32, u64)>,
}

impl Memory {
    pub fn total(&self) -> u64 {
        self.own + self.descendants.iter().map(|(_, bytes)| bytes).sum::<u64>()
    }
}

pub fn memory() -> Memory {
    let own = process::id();
    let descendants = descendants(own).into_iter().filter_map(|id| Some((id, resident_bytes(id)?))).collect();
    Memory { own: resident_bytes(own).unwrap_or(0), descendants }
}

/// The most that this process alone has held.
pub fn own_peak_bytes() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    kilobytes.and_then(|number| number.parse::<u64>().ok()).unwrap_or(0) * 1024
}

/// Makes an interrupt end the descendants first. `SIGHUP` and `SIGQUIT` stay ignored if they are, as by `nohup`.
pub fn end_with_signals() -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
    [SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal)).try_for_each(|it| signals.add_signal(it))?;
    thread::Builder::new().name("signals".into()).spawn(move || {
        // With `SIGXFSZ` caught, a write past `ulimit -f` fails like one to a full disk.
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            let _ending = end_descendants();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and without a new action the call only fills in the present one.
    unsafe {
        let mut present: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut present) == 0 && present.sa_sigaction == libc::SIG_IGN
    }
}

/// An interrupt waits for `work`, which must be short.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _not_yet = ENDING.lock().unwrap_or_else(PoisonError::into_inner);
    work()
}

/// For after a child has died. A batch system signals a job's processes one by one, so this one's turn may be next, and
/// that death must not be recorded as a result.
pub fn stop_if_ending_soon() {
    thread::sleep(Duration::from_millis(200));
    stop_if_ending();
}

/// Makes the command's process end with the thread that starts it, even if this process is killed outright.
pub fn tie_to_this_thread(command: &mut Command) -> &mut Command {
    // SAFETY: the closure makes one system call, which is safe between `fork` and `exec`.
    unsafe {
        command.pre_exec(|| match libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGTERM) {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        })
    }
}

/// Does not return if the process is being ended. Call it before taking a child's death for a result.
pub fn stop_if_ending() {
    drop(ENDING.lock().unwrap_or_else(PoisonError::into_inner));
}

/// Ends the tree at once, with no wait for other threads and no time spent on freeing memory.
pub fn exit(status: i32) -> ! {
    let _ending = end_descendants();
    signal_hook::low_level::exit(status)
}

fn end_descendants() -> MutexGuard<'static, ()> {
    let ending = ENDING.lock().unwrap_or_else(PoisonError::into_inner);
    descendants(process::id()).into_iter().for_each(kill);
    crate::scratch::remove();
    ending
}

pub fn kill_tree(root: u32) {
    [root].into_iter().chain(descendants(root)).for_each(kill);
}

pub fn kill(id: u32) {
    // SAFETY: `kill` takes plain numbers and touches no memory of this process.
    unsafe { libc::kill(id.cast_signed(), libc::SIGKILL) };
}

fn descendants(root: u32) -> Vec<u32> {
    let mut found = children(root);
    let mut next = 0;
    while let Some(&id) = found.get(next) {
        found.extend(children(id));
        next += 1;
    }
    found
}

/// A child is listed under the thread that started it. Threads and processes may end while they are read.
fn children(id: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
    let lists: String = threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    lists.split_whitespace().filter_map(|id| id.parse().ok()).collect()
}

/// `None` for a process that has ended, or that is between `fork` and `exec` and so shows its parent's pages.
fn resident_bytes(id: u32) -> Option<u64> {
    let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
    // The second field is the name, which may hold spaces. The numbers are those of proc_pid_stat(5).
    let after_name: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    let field = |number: usize| after_name.get(number - 3)?.parse::<u64>().ok();
    let (flags, pages) = (field(9)?, field(24)?);
    // SAFETY: `sysconf` takes a plain number and touches no memory of this process.
    let page_bytes = unsafe { libc::sysconf(libc::_SC_PAGESIZE) }.cast_unsigned();
    (flags & FORKED_WITHOUT_EXEC == 0).then_some(pages * page_bytes)
}
