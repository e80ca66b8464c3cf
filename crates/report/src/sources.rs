//! Finds the source line that a location names.

use beanproof_contract::Location;
use std::path::{Path, PathBuf};

/// The source files of a program.
#[derive(Debug, Default)]
pub struct Sources(pub Vec<PathBuf>);

impl Sources {
    /// The file and the text of the line, if one file alone can be meant.
    pub(crate) fn line(&self, location: &Location) -> Option<(&Path, String)> {
        let path = self.find(Path::new(&location.file))?;
        let bytes = std::fs::read(path).ok()?;
        let index = usize::try_from(location.line).ok()?.checked_sub(1)?;
        Some((path, String::from_utf8_lossy(&bytes).lines().nth(index)?.to_owned()))
    }

    /// javac does not need a file to lie in its package's folder, so the name alone is the second choice.
    fn find(&self, implied: &Path) -> Option<&Path> {
        let only = |suffix: &Path| match self.0.iter().filter(|path| path.ends_with(suffix)).collect::<Vec<_>>()[..] {
            [path] => Some(path.as_path()),
            _ => None,
        };
        only(implied).or_else(|| only(Path::new(implied.file_name()?)))
    }
}
