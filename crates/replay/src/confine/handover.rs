//! Gives a confined child one connected socket, for the JVM's debugging agent.
//!
//! The child's `socket` and `connect` calls never run: seccomp passes them to this process, which answers for the
//! kernel (`seccomp_unotify(2)`). Once the handover is dropped they fail with `ENOSYS`, as in any confined child. The
//! agent connects before the JVM runs any Java code.

use super::check;
use libc::*;
use std::io;
use std::net::TcpStream;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::sync::Arc;

pub struct Handover {
    calls: OwnedFd,
    connection: Arc<TcpStream>,
    is_given: bool,
}

impl Handover {
    /// Filters the calling thread for good, and with it the children that it starts.
    pub fn intercept(connection: Arc<TcpStream>) -> io::Result<Self> {
        let step = |code: u32, jt, k| sock_filter { code: code as u16, jt, jf: 0, k };
        // The child's other filter refuses the calls of other architectures.
        let mut steps = [
            step(BPF_LD | BPF_W | BPF_ABS, 0, std::mem::offset_of!(seccomp_data, nr) as u32),
            step(BPF_JMP | BPF_JEQ | BPF_K, 2, SYS_socket as u32),
            step(BPF_JMP | BPF_JEQ | BPF_K, 1, SYS_connect as u32),
            step(BPF_RET | BPF_K, 0, SECCOMP_RET_ALLOW),
            step(BPF_RET | BPF_K, 0, SECCOMP_RET_USER_NOTIF),
        ];
        let filter = sock_fprog { len: steps.len() as u16, filter: steps.as_mut_ptr() };
        // SAFETY: `filter` points to `steps`, which outlives the call, and the new descriptor has no other owner.
        let calls = unsafe {
            check(prctl(PR_SET_NO_NEW_PRIVS, 1_u64, 0_u64, 0_u64, 0_u64))?;
            let calls = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &filter);
            check(calls).map(|()| OwnedFd::from_raw_fd(calls as c_int))?
        };
        Ok(Self { calls, connection, is_given: false })
    }

    /// Answers the call that is waiting. `None` once the child has connected, or cannot be answered.
    pub fn answer(mut self) -> Option<Self> {
        // SAFETY: the struct holds only integers, and the kernel wants them zeroed.
        let mut call: seccomp_notif = unsafe { std::mem::zeroed() };
        self.control(SECCOMP_IOCTL_NOTIF_RECV, &mut call).ok()?;
        let (id, [family, kind, ..]) = (call.id, call.data.args.map(|argument| argument as c_int));
        let is_connect = c_long::from(call.data.nr) == SYS_connect;
        let is_tcp = !is_connect && [AF_INET, AF_INET6].contains(&family) && kind & 0xf == SOCK_STREAM;
        let is_done = is_connect && self.is_given;
        let mut answer = seccomp_notif_resp { id, val: 0, error: 0, flags: 0 };
        if is_tcp && !self.is_given {
            let srcfd = self.connection.as_raw_fd() as u32;
            let mut gift = seccomp_notif_addfd { id, flags: 0, srcfd, newfd: 0, newfd_flags: O_CLOEXEC as u32 };
            answer.val = self.control(SECCOMP_IOCTL_NOTIF_ADDFD, &mut gift).ok()?.into();
            self.is_given = true;
        } else if !is_done {
            answer.error = -ENOSYS;
        }
        self.control(SECCOMP_IOCTL_NOTIF_SEND, &mut answer).ok()?;
        (!is_done).then_some(self)
    }

    fn control<T>(&self, request: Ioctl, argument: &mut T) -> io::Result<c_int> {
        // SAFETY: each caller passes the struct that its request reads or fills.
        let result = unsafe { ioctl(self.calls.as_raw_fd(), request, std::ptr::from_mut(argument)) };
        check(result).map(|()| result)
    }
}

/// Readable while a call waits for its answer.
impl AsFd for Handover {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.calls.as_fd()
    }
}
