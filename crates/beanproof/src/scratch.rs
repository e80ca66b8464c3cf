//! The one folder for the temporary files of this process and its descendants. They are often killed at work, so it
//! is this process that clears up after them.

use beanproof_classes::WorkFolder;
use std::process::Command;
use std::sync::OnceLock;

static FOLDER: OnceLock<WorkFolder> = OnceLock::new();

/// If that fails, so will whatever needs a temporary file, and it will say why.
pub fn create() {
    if let Ok(folder) = WorkFolder::create_in(&std::env::temp_dir()) {
        _ = tempfile::env::override_temp_dir(FOLDER.get_or_init(|| folder).path());
    }
}

/// For a child that is beanproof too.
pub fn share_with(command: &mut Command) -> &mut Command {
    command.envs(FOLDER.get().map(|folder| ("TMPDIR", folder.path())))
}

/// Other threads, and children that are just dying, may be changing the folder meanwhile.
pub fn remove() {
    const ATTEMPTS: usize = 5;
    if let Some(folder) = FOLDER.get() {
        _ = (0..ATTEMPTS).any(|_| std::fs::remove_dir_all(folder.path()).is_ok());
    }
}
