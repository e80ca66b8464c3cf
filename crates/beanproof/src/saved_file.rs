//! Reads and writes the files that a user names, with errors that name the file and the cause.

use crate::process_tree;
use anyhow::{Context, anyhow};
use serde::de::DeserializeOwned;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A file gets all of `text` or stays as it was, wherever a new file can take its place.
pub fn write(path: &Path, text: &str) -> anyhow::Result<()> {
    let write = || match regular_file(path)? {
        Some(file) => process_tree::uninterrupted(|| replace(&file, text)),
        None => File::options().append(true).open(path)?.write_all(text.as_bytes()),
    };
    write().with_context(|| cannot_write(path))
}

/// A bad path should not cost a whole run. What the file holds stays until the end, since it may be the baseline.
pub fn ensure_writable(path: &Path) -> anyhow::Result<()> {
    prepare(path, |_| Ok(()))
}

/// As [`ensure_writable`], and an earlier run's answer cannot pass for this one's. The file keeps its permissions.
pub fn ensure_empty(path: &Path) -> anyhow::Result<()> {
    prepare(path, |file| File::create(file).map(drop))
}

/// As [`ensure_empty`], for a file whose very presence is an answer.
pub fn ensure_absent(path: &Path) -> anyhow::Result<()> {
    prepare(path, |file| fs::remove_file(file).or_else(|_| File::options().write(true).open(file)?.set_len(0)))
}

fn prepare(path: &Path, clear: impl FnOnce(&Path) -> io::Result<()>) -> anyhow::Result<()> {
    let prepare = || {
        // A FIFO is not opened, since its reader would take the closing for the end of the text.
        let Some(file) = regular_file(path)? else { return Ok(()) };
        match File::options().append(true).open(&file).and_then(|_| clear(&file)) {
            Err(error) if error.kind() == ErrorKind::NotFound => process_tree::uninterrupted(|| draft(&file).map(drop)),
            outcome => outcome,
        }
    };
    prepare().with_context(|| cannot_write(path))
}

/// The file behind any symbolic links, which need not exist. `None` for a device, a FIFO or an open descriptor.
fn regular_file(path: &Path) -> io::Result<Option<PathBuf>> {
    match path.metadata() {
        Ok(found) if found.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => return Ok(None),
        // This includes a cycle of links.
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let mut file = std::path::absolute(path)?;
    while let Ok(target) = file.read_link() {
        file.pop();
        // `/dev/stdout` leads here. The shell has opened that file, and would not see one that took its place.
        if file.canonicalize()?.starts_with("/proc") {
            return Ok(None);
        }
        file.push(target);
    }
    if file.as_os_str().as_encoded_bytes().ends_with(b"/") {
        return Err(ErrorKind::IsADirectory.into());
    }
    Ok(Some(file))
}

fn replace(file: &Path, text: &str) -> io::Result<()> {
    let old = match File::options().append(true).open(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        opened => Some(opened?.metadata()?),
    };
    if old.as_ref().is_some_and(|old| old.nlink() > 1) {
        return fs::write(file, text);
    }
    let swap = || {
        let new = draft(file)?;
        let mut content = new.as_file();
        if let Some(old) = &old {
            let made = content.metadata()?;
            if (made.uid(), made.gid()) != (old.uid(), old.gid()) {
                fchown(content, Some(old.uid()), Some(old.gid()))?;
            }
            content.set_permissions(old.permissions())?;
        }
        content.write_all(text.as_bytes())?;
        // A network file system may report a full disk no sooner.
        content.sync_data()?;
        new.persist(file).map(drop).map_err(io::Error::from)
    };
    swap().or_else(|error| match error.kind() {
        // The file is another user's, its folder is closed to us, or it is mounted into a container by itself.
        ErrorKind::PermissionDenied
        | ErrorKind::ReadOnlyFilesystem
        | ErrorKind::ResourceBusy
        | ErrorKind::InvalidInput => fs::write(file, text),
        _ => Err(error),
    })
}

/// A new file beside `file`. Unlike those of `tempfile_in`, its errors do not mention its random name.
fn draft(file: &Path) -> io::Result<NamedTempFile> {
    let folder = file.parent().unwrap_or(file);
    tempfile::Builder::new().prefix(".beanproof-").make_in(folder, |name| File::create_new(name))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn parse_json<T: DeserializeOwned>(text: &str) -> anyhow::Result<T> {
    serde_json::from_str(text).map_err(|error| match error {
        _ if text.trim().is_empty() => anyhow!("it is empty"),
        _ if error.is_eof() => anyhow!("it is cut off: {error}"),
        _ if error.is_syntax() => anyhow!("it is not JSON: {error}"),
        _ => error.into(),
    })
}
