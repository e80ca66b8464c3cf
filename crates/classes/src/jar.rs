//! A jar as the JVM's class loader sees it: with its manifest's `Class-Path`, and in the JDK's release.

use crate::{ClassError, MAX_CLASS_FILE_BYTES, bounded};
use percent_encoding::percent_decode_str;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use zip::ZipArchive;
use zip::result::ZipError;

const MANIFEST: &str = "META-INF/MANIFEST.MF";
const VERSIONS: &str = "META-INF/versions/";
/// The JVM looks for versioned files down to this release.
const BASE_RELEASE: u32 = 8;
/// The index is held in memory. This is room for about a million files.
const MAX_INDEX_BYTES: isize = 128 << 20;

/// A file whose reads fail once the allowance is spent.
struct Metered {
    file: BufReader<File>,
    allowance: Arc<AtomicIsize>,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.allowance.fetch_sub(buffer.len().cast_signed(), Relaxed) {
            ..0 => Err(io::ErrorKind::FileTooLarge.into()),
            _ => self.file.read(buffer),
        }
    }
}

impl Seek for Metered {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file.stream_position()
    }
}

fn read_index(file: File) -> Result<ZipArchive<Metered>, String> {
    let allowance = Arc::new(AtomicIsize::new(MAX_INDEX_BYTES));
    let archive = ZipArchive::new(Metered { file: BufReader::new(file), allowance: allowance.clone() });
    match allowance.swap(isize::MAX, Relaxed) {
        ..0 => Err(format!("its index is larger than {} MiB", MAX_INDEX_BYTES >> 20)),
        _ => archive.map_err(|error| error.to_string()),
    }
}

pub(crate) struct Jar {
    path: PathBuf,
    archive: Mutex<ZipArchive<Metered>>,
    /// The releases whose versioned files apply, newest first.
    releases: Vec<u32>,
    class_path: String,
}

impl Jar {
    pub fn open(path: &Path, release: u32) -> Result<Self, ClassError> {
        let file = bounded::open(path).map_err(|error| ClassError::unreadable(path, error))?;
        let archive =
            read_index(file).map_err(|cause| ClassError::Malformed { file: path.display().to_string(), cause })?;
        let mut jar =
            Self { path: path.to_owned(), archive: archive.into(), releases: Vec::new(), class_path: String::new() };
        let names = jar.stored_names();
        let Some(manifest) = names.iter().rfind(|name| name.eq_ignore_ascii_case(MANIFEST)) else { return Ok(jar) };
        let manifest = main_section(&jar.read_stored(manifest)?.unwrap_or_default());
        if attribute(&manifest, "Multi-Release").is_some_and(|value| value.eq_ignore_ascii_case("true")) {
            jar.releases = names.iter().filter_map(|name| Some(split_release(name)?.0)).collect();
            jar.releases.retain(|found| (BASE_RELEASE..=release).contains(found));
            jar.releases.sort_unstable_by(|left, right| right.cmp(left));
            jar.releases.dedup();
        }
        jar.class_path = attribute(&manifest, "Class-Path").unwrap_or_default().to_owned();
        Ok(jar)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The jars and folders that the manifest's `Class-Path` names and that exist. `location` is the jar's real path.
    pub fn references(&self, location: &Path) -> Vec<PathBuf> {
        let resolve = |url: &str| {
            let path = percent_decode_str(url.strip_prefix("file:").unwrap_or(url)).decode_utf8().ok()?;
            let path = without_dots(&location.parent()?.join(&*path));
            // To the JVM only a final slash makes a URL a folder.
            (if url.ends_with('/') { path.is_dir() } else { path.is_file() }).then_some(path)
        };
        self.class_path.split_ascii_whitespace().filter_map(resolve).collect()
    }

    /// The content of `name` in the newest release that has it, and how to call that file in a message.
    pub fn read(&self, name: &str) -> Result<Option<(Vec<u8>, String)>, ClassError> {
        let versioned = self.releases.iter().map(|release| format!("{VERSIONS}{release}/{name}"));
        for stored in versioned.chain([name.to_owned()]) {
            if let Some(bytes) = self.read_stored(&stored)? {
                return Ok(Some((bytes, self.describe(&stored))));
            }
        }
        Ok(None)
    }

    /// The names that [`Self::read`] finds. One that is in several releases is repeated.
    pub fn names(&self) -> Vec<String> {
        let unversioned = |name: String| match split_release(&name) {
            Some((release, rest)) if self.releases.contains(&release) => rest.to_owned(),
            _ => name,
        };
        self.stored_names().into_iter().map(unversioned).collect()
    }

    fn stored_names(&self) -> Vec<String> {
        let archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        archive.file_names().flatten().map(String::from).collect()
    }

    fn read_stored(&self, name: &str) -> Result<Option<Vec<u8>>, ClassError> {
        let damaged = |cause: String| ClassError::Malformed { file: self.describe(name), cause };
        match self.archive.lock().unwrap_or_else(PoisonError::into_inner).by_name(name) {
            Ok(file) => {
                let declared = file.size();
                bounded::read_up_to(file, declared, MAX_CLASS_FILE_BYTES)
                    .map(Some)
                    .map_err(|error| damaged(error.to_string()))
            }
            Err(ZipError::FileNotFound) => Ok(None),
            Err(error) => Err(damaged(error.to_string())),
        }
    }

    fn describe(&self, name: &str) -> String {
        format!("{}!/{name}", self.path.display())
    }
}

fn split_release(name: &str) -> Option<(u32, &str)> {
    let (release, rest) = name.strip_prefix(VERSIONS)?.split_once('/')?;
    Some((release.parse().ok()?, rest))
}

/// Resolves `..` by the text alone, as in a URL.
fn without_dots(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(component);
        }
    }
    resolved
}

/// The lines before the first empty one. Continuations are joined as bytes, since a break may split a character.
fn main_section(mut manifest: &[u8]) -> Vec<String> {
    let mut lines: Vec<Vec<u8>> = Vec::new();
    // As for the JVM, a last line without a line break does not count.
    while let Some(end @ 1..) = manifest.iter().position(|byte| b"\r\n".contains(byte)) {
        let (line, rest) = manifest.split_at(end);
        match (line.strip_prefix(b" "), lines.last_mut()) {
            (Some(continuation), Some(last)) => last.extend(continuation),
            _ => lines.push(line.to_vec()),
        }
        manifest = rest.strip_prefix(b"\r\n").unwrap_or(&rest[1..]);
    }
    lines.iter().map(|line| String::from_utf8_lossy(line).into_owned()).collect()
}

fn attribute<'a>(section: &'a [String], name: &str) -> Option<&'a str> {
    let mut pairs = section.iter().filter_map(|line| line.split_once(": "));
    pairs.rfind(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}
