//! The one way to open and read a file that a user brings, whatever it turns out to be.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
use std::path::Path;

/// The content of a file or a pipe that holds at most `limit` bytes, which is a whole number of MiB.
pub fn read_bounded(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let file = open(path)?;
    read_up_to(&file, file.metadata()?.len(), limit)
}

/// Refuses a device. A named pipe that nobody writes to is empty, and does not block.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)?;
    let kind = file.metadata()?.file_type();
    if kind.is_char_device() || kind.is_block_device() {
        return Err(io::Error::other("it is a device, and not a file"));
    }
    // SAFETY: `file` keeps the descriptor open, and the call only clears its flags, so that reads wait for a writer's data.
    if kind.is_fifo() && unsafe { libc::fcntl(file.as_raw_fd(), libc::F_SETFL, 0) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(file)
}

/// The `declared` size is believed only if it is too large.
pub(crate) fn read_up_to(source: impl Read, declared: u64, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(4096);
    if declared > limit as u64 || source.take(limit as u64 + 1).read_to_end(&mut bytes)? > limit {
        return Err(io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than {} MiB", limit >> 20)));
    }
    Ok(bytes)
}
