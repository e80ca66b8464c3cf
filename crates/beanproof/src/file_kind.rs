//! Tells files apart by their extension, and finds them in folders.

use anyhow::bail;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Source,
    Class,
    Jar,
    Task,
}

impl FileKind {
    /// A pipe or a device has no kind, since a program's files are read more than once.
    pub fn of(path: &Path) -> Option<Self> {
        let kind = match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "java" => Self::Source,
            "class" => Self::Class,
            "jar" | "zip" => Self::Jar,
            "yml" | "yaml" => Self::Task,
            _ => return None,
        };
        path.metadata().ok().is_none_or(|found| found.is_file() || found.is_dir()).then_some(kind)
    }
}

/// The files of a known kind at or below `root`, in a fixed order. Hidden ones belong to editors and other tools.
pub fn files_below(root: &Path) -> anyhow::Result<Vec<(FileKind, PathBuf)>> {
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => match (error.path().unwrap_or(root), error.io_error()) {
                // A link back to a folder above adds no file, and neither does a broken link to a file of no use.
                (_, None) => continue,
                (path, _) if error.depth() > 0 && FileKind::of(path).is_none() && !path.exists() => continue,
                (path, _) if error.depth() > 0 && is_hidden(path) => continue,
                (path, Some(cause)) => bail!("cannot read {}: {cause}", path.display()),
            },
        };
        if let Some(kind) = FileKind::of(entry.path())
            && entry.file_type().is_file()
        {
            files.push((kind, entry.into_path()));
        }
    }
    Ok(files)
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
