//! The seccomp filter. It lists what a JVM may call, so a call that a later kernel adds is denied too.
//!
//! Left out on purpose: sockets, `fork` and `vfork`, the `chmod`, `chown`, `utime` and `setxattr` families, `truncate`,
//! `io_uring`, `ptrace`, System V IPC, and everything that administers the machine.

use super::Handover;
use libc::*;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};
use std::collections::BTreeMap;
use std::io;

/// Stands for the child's process id until there is a child. Real ids are below 2^22.
const OWN_PID: u32 = 0x7ead_beef;

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Memory
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    SYS_get_mempolicy,
    // Threads and signals
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_getcpu,
    SYS_sched_getparam, SYS_sched_getscheduler, SYS_getpriority, SYS_exit, SYS_exit_group, SYS_restart_syscall,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack,
    // Time and facts about the process
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_times,
    SYS_getrusage, SYS_sysinfo, SYS_uname, SYS_getrandom, SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid,
    SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getgroups,
    // Open descriptors
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev, SYS_lseek,
    SYS_close, SYS_dup, SYS_dup3, SYS_pipe2, SYS_eventfd2, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl,
    SYS_epoll_pwait, SYS_fsync, SYS_fdatasync, SYS_ftruncate, SYS_copy_file_range,
    // Looking at files
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_fgetxattr, SYS_flistxattr,
    // Landlock decides these by path
    SYS_execve, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat,
];

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const ALLOWED_ON_THIS_ARCHITECTURE: &[c_long] = &[
    SYS_arch_prctl, SYS_time, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_wait, SYS_sendfile, SYS_fadvise64,
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getrlimit, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename,
    SYS_renameat, SYS_link, SYS_symlink,
];

/// `renameat`, `sendfile`, `getrlimit` and `fadvise64`, which `libc` does not name for every C library.
#[cfg(target_arch = "aarch64")]
const ALLOWED_ON_THIS_ARCHITECTURE: &[c_long] = &[38, 71, 163, 223];

pub struct Filter(BpfProgram);

impl Filter {
    pub fn new(handover: Option<&Handover>) -> io::Result<Self> {
        // The C library falls back from `clone3`, whose flags a filter cannot read, to `clone` only on `ENOSYS`.
        let denied = SeccompAction::Errno(ENOSYS as u32);
        let compile = || {
            SeccompFilter::new(rules(handover)?, denied, SeccompAction::Allow, std::env::consts::ARCH.try_into()?)?
                .try_into()
        };
        compile().map(Self).map_err(|error: BackendError| io::Error::other(error))
    }

    /// Filters the calling process. Does not allocate.
    pub fn install(&mut self) -> io::Result<()> {
        for instruction in self.0.iter_mut().filter(|instruction| instruction.k == OWN_PID) {
            instruction.k = std::process::id();
        }
        seccompiler::apply_filter(&self.0).map_err(|_| io::Error::last_os_error())
    }
}

/// A call is allowed if it has no rule or if one of its rules matches.
fn rules(handover: Option<&Handover>) -> Result<BTreeMap<c_long, Vec<SeccompRule>>, BackendError> {
    let is = |argument, value: c_int| SeccompCondition::new(argument, SeccompCmpArgLen::Dword, Eq, value as u64);
    let masked = |argument, mask: c_int, value: c_int| {
        SeccompCondition::new(argument, SeccompCmpArgLen::Dword, MaskedEq(mask as u64), value as u64)
    };
    let one_of = |argument, values: &[c_int]| -> Result<Vec<_>, _> {
        values.iter().map(|&value| SeccompRule::new(vec![is(argument, value)?])).collect()
    };
    // Before Linux 6.2, Landlock lets a file that is opened only for reading be truncated.
    let open = |flags| -> Result<Vec<_>, _> {
        [(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)]
            .into_iter()
            .map(|(mask, value)| SeccompRule::new(vec![masked(flags, mask, value)?]))
            .collect()
    };
    let is_null = |argument| SeccompCondition::new(argument, SeccompCmpArgLen::Qword, Eq, 0);
    let own_open_files = vec![is(0, 0)?, is(1, RLIMIT_NOFILE as c_int)?];
    let descriptor_commands =
        [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW];

    let mut rules = BTreeMap::from([
        (SYS_clone, vec![SeccompRule::new(vec![masked(0, CLONE_THREAD, CLONE_THREAD)?])?]),
        (SYS_kill, one_of(0, &[OWN_PID as c_int])?),
        (SYS_tgkill, one_of(0, &[OWN_PID as c_int])?),
        (SYS_openat, open(2)?),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, open(1)?),
        // File channels need a connected pair on JDK 17. It reaches nothing outside the process.
        (SYS_socketpair, vec![SeccompRule::new(vec![is(0, AF_UNIX)?, masked(1, 0xf, SOCK_STREAM)?])?]),
        // Other commands signal processes (`F_SETOWN`), set file attributes or type into terminals.
        (SYS_fcntl, one_of(1, &descriptor_commands)?),
        (SYS_ioctl, one_of(1, &[FIONREAD as c_int, FIONBIO as c_int, TCGETS as c_int])?),
        (SYS_prctl, one_of(0, &[PR_SET_NAME, PR_GET_NAME])?),
        // Root could otherwise lift its own caps.
        (SYS_prlimit64, vec![SeccompRule::new(vec![is_null(2)?])?, SeccompRule::new(own_open_files)?]),
    ]);
    rules.extend(ALLOWED.iter().chain(ALLOWED_ON_THIS_ARCHITECTURE).map(|&call| (call, Vec::new())));
    if handover.is_some() {
        rules.extend([
            // The handover's own filter keeps these two from the kernel.
            (SYS_socket, Vec::new()),
            (SYS_connect, Vec::new()),
            (SYS_recvfrom, Vec::new()),
            // With an address, this could connect the socket again.
            (SYS_sendto, vec![SeccompRule::new(vec![is_null(4)?])?]),
            (SYS_setsockopt, vec![SeccompRule::new(vec![is(1, IPPROTO_TCP)?, is(2, TCP_NODELAY)?])?]),
        ]);
    }
    Ok(rules)
}
