//! The one folder for the temporary files of this process and its descendants. They are often killed at work, so it
//! is this process that clears up after them.

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

static FOLDER: OnceLock<PathBuf> = OnceLock::new();

/// If that fails, so will whatever needs a temporary file, and it will say why.
pub fn create() {
    let private = PermissionsExt::from_mode(0o700);
    if let Ok(folder) = tempfile::Builder::new().prefix("beanproof-").permissions(private).tempdir() {
        _ = tempfile::env::override_temp_dir(FOLDER.get_or_init(|| folder.keep()));
    }
}

/// For a child that is beanproof too.
pub fn share_with(command: &mut Command) -> &mut Command {
    command.envs(FOLDER.get().map(|folder| ("TMPDIR", folder)))
}

/// Other threads, and children that are just dying, may be changing the folder meanwhile.
pub fn remove() {
    const ATTEMPTS: usize = 5;
    if let Some(folder) = FOLDER.get() {
        _ = (0..ATTEMPTS).any(|_| std::fs::remove_dir_all(folder).is_ok());
    }
}
