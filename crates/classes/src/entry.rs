//! The folders and jars of a class path.

use crate::descriptor::is_class_name;
use crate::jar::Jar;
use crate::{ClassError, MAX_CLASS_FILE_BYTES, Name, read_bounded};
use rustc_hash::FxHashSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub(crate) enum Entry {
    Folder(PathBuf),
    Jar(Jar),
}

impl Entry {
    pub fn open(path: &Path, release: u32) -> Result<Self, ClassError> {
        if path.is_dir() { Ok(Self::Folder(path.to_owned())) } else { Jar::open(path, release).map(Self::Jar) }
    }

    /// The entries in the order that the JVM searches them: what a manifest names comes right after its jar, and
    /// what does not exist or has been seen is skipped.
    pub fn search_order(paths: &[PathBuf], release: u32) -> Result<Vec<Self>, ClassError> {
        let (mut entries, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending: Vec<PathBuf> = paths.iter().rev().cloned().collect();
        while let Some(path) = pending.pop() {
            let Some(location) = if_present(&path, fs::canonicalize(&path))? else { continue };
            if seen.insert(location.clone()) {
                let entry = Self::open(&path, release)?;
                if let Self::Jar(jar) = &entry {
                    pending.extend(jar.references(&location).into_iter().rev());
                }
                entries.push(entry);
            }
        }
        Ok(entries)
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Folder(folder) => folder,
            Self::Jar(jar) => jar.path(),
        }
    }

    /// The content of the file at the relative path `name`, and how to call that file in a message.
    pub fn read(&self, name: &str) -> Result<Option<(Vec<u8>, String)>, ClassError> {
        match self {
            Self::Folder(folder) => {
                let path = folder.join(name);
                let bytes = if_present(&path, read_bounded(&path, MAX_CLASS_FILE_BYTES))?;
                Ok(bytes.map(|bytes| (bytes, path.display().to_string())))
            }
            Self::Jar(jar) => jar.read(name),
        }
    }

    /// Sorted, and by the paths of the files alone.
    pub fn class_names(&self) -> Result<Vec<Name>, ClassError> {
        let files = match self {
            Self::Folder(folder) => class_files(folder)?,
            Self::Jar(jar) => jar.names(),
        };
        let mut names: Vec<Name> = (files.iter().filter_map(|file| file.strip_suffix(".class")))
            .filter(|name| is_class_name(name) && *name != "module-info" && !name.starts_with("META-INF/"))
            .map(Name::from)
            .collect();
        names.sort_unstable();
        names.dedup();
        Ok(names)
    }
}

/// The `.class` files under `folder`, as relative paths with slashes.
fn class_files(folder: &Path) -> Result<Vec<String>, ClassError> {
    let mut files = Vec::new();
    for found in WalkDir::new(folder).follow_links(true) {
        let found = match found {
            Ok(found) => found,
            // A link that loops or dangles hides no class.
            Err(error) if error.io_error().is_none_or(|error| error.kind() == ErrorKind::NotFound) => continue,
            Err(error) => return Err(ClassError::unreadable(folder, error)),
        };
        let relative = found.path().strip_prefix(folder).ok().and_then(Path::to_str);
        if let Some(relative) = relative.filter(|path| path.ends_with(".class") && found.file_type().is_file()) {
            files.push(relative.replace(std::path::MAIN_SEPARATOR, "/"));
        }
    }
    Ok(files)
}

fn if_present<T>(path: &Path, result: io::Result<T>) -> Result<Option<T>, ClassError> {
    use ErrorKind::{InvalidFilename, InvalidInput, NotADirectory, NotFound};
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if matches!(error.kind(), NotFound | NotADirectory | InvalidFilename | InvalidInput) => Ok(None),
        Err(error) => Err(ClassError::unreadable(path, error)),
    }
}
