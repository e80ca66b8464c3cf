//! A temporary folder that does not pile up when its process is killed: the next one to be made beside it clears it.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;
use tempfile::{NamedTempFile, TempDir};

/// How the name of each such folder begins.
pub(crate) const PREFIX: &str = "beanproof-";
/// A file in the folder, which is locked for as long as the folder is in use.
const CLAIM: &str = "claim";

/// Private to the user. Dropping it removes it.
pub struct WorkFolder {
    folder: TempDir,
    /// Without one, as where there are no locks, the folder never looks abandoned.
    _claim: Option<File>,
}

impl WorkFolder {
    pub fn create_in(parent: &Path) -> io::Result<Self> {
        // The machines of a cluster may share a file system, but not its locks.
        let machine = crc32fast::hash(&fs::read("/proc/sys/kernel/hostname").unwrap_or_default());
        let (prefix, private) = (format!("{PREFIX}{machine:08x}-"), PermissionsExt::from_mode(0o700));
        let folder = tempfile::Builder::new().prefix(&prefix).permissions(private).tempdir_in(parent)?;
        _ = remove_abandoned(parent, &prefix, folder.path().metadata()?.uid());
        Ok(Self { _claim: claim(folder.path()).ok(), folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// The file gets its name once it is locked, so that a new folder never looks abandoned.
fn claim(folder: &Path) -> io::Result<File> {
    let file = NamedTempFile::new_in(folder)?;
    file.as_file().try_lock()?;
    Ok(file.persist(folder.join(CLAIM))?)
}

fn remove_abandoned(parent: &Path, prefix: &str, user: u32) -> io::Result<()> {
    let is_unlocked = |claim| File::options().write(true).open(claim).is_ok_and(|file| file.try_lock().is_ok());
    for other in fs::read_dir(parent)?.flatten() {
        if other.file_name().as_encoded_bytes().starts_with(prefix.as_bytes())
            && other.metadata().is_ok_and(|found| found.is_dir() && found.uid() == user)
            && is_unlocked(other.path().join(CLAIM))
        {
            _ = fs::remove_dir_all(other.path());
        }
    }
    Ok(())
}
