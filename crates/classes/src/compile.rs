//! Turns sources into a folder of classes, running javac only if the cache does not have them.

use crate::cache::{CacheEntry, Fingerprint};
use crate::entry::Entry;
use crate::javac::{self, Job};
use crate::verifier::is_verifier_source;
use crate::{ClassError, CompileError, Jdk, WorkFolder, cache_dir, verifier_classes};
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fs, io};

/// Compiles the `.java` files in `sources` against `class_path` and [`verifier_classes`], and returns the folder of
/// their classes. The folder belongs to the cache: do not write to it.
///
/// A program's own copy of `Verifier` is left out. So is `module-info.java`, since the program runs on the class path.
pub fn compile(
    jdk: &Jdk,
    sources: &[PathBuf],
    class_path: &[PathBuf],
    deadline: Instant,
) -> Result<PathBuf, CompileError> {
    compile_in(&cache_dir(), jdk, sources, class_path, deadline)
}

/// [`compile`], with `cache` in place of [`cache_dir`].
pub fn compile_in(
    cache: &Path,
    jdk: &Jdk,
    sources: &[PathBuf],
    class_path: &[PathBuf],
    deadline: Instant,
) -> Result<PathBuf, CompileError> {
    let in_cache = |error| CompileError::in_cache(cache, error);
    let compiled = cache.join("compiled");
    loop {
        let inputs = Inputs::read(jdk, sources, class_path)?;
        let entry = CacheEntry(compiled.join(&inputs.key));
        if entry.is_intact() {
            return Ok(entry.classes());
        }
        fs::create_dir_all(&compiled).map_err(in_cache)?;
        let scratch = WorkFolder::create_in(&compiled).map_err(in_cache)?;
        let built = CacheEntry(scratch.path().join("built"));
        fs::create_dir_all(built.classes()).map_err(in_cache)?;
        if !inputs.sources.is_empty() {
            let verifier = scratch.path().join("verifier");
            write_verifier_classes(&verifier).map_err(in_cache)?;
            let visible = [vec![verifier], inputs.class_path].concat();
            let job = Job {
                sources: &inputs.sources,
                class_path: &visible,
                output: &built.classes(),
                scratch: scratch.path(),
            };
            javac::run(jdk, &job, cache, deadline)?;
        }
        // A file that was saved while javac ran must not leave its classes under the key of the old content.
        if Inputs::read(jdk, sources, class_path)?.key == inputs.key {
            entry.publish(&built).map_err(in_cache)?;
            return Ok(entry.classes());
        }
        if Instant::now() >= deadline {
            return Err(CompileError::Timeout);
        }
    }
}

/// What javac gets to see, and the digest of all that decides its output.
struct Inputs {
    sources: Vec<PathBuf>,
    class_path: Vec<PathBuf>,
    key: String,
}

impl Inputs {
    fn read(jdk: &Jdk, sources: &[PathBuf], class_path: &[PathBuf]) -> Result<Self, ClassError> {
        let mut key = Fingerprint::default();
        key.add_jdk(jdk)?;
        key.add(javac::OPTIONS.join(" "));
        verifier_classes().iter().for_each(|(_, bytes)| key.add(bytes));
        let entries = Entry::search_order(class_path, jdk.feature_version())?;
        entries.iter().try_for_each(|entry| key.add_entry(entry))?;

        let (mut kept, mut seen) = (Vec::new(), FxHashSet::default());
        for path in sources {
            let unreadable = |error| ClassError::unreadable(path, error);
            let text = fs::read(path).map_err(unreadable)?;
            let left_out = path.ends_with("module-info.java") || is_verifier_source(path, &text);
            if !left_out && seen.insert(fs::canonicalize(path).map_err(unreadable)?) {
                key.add(path.file_name().unwrap_or_default().as_encoded_bytes());
                key.add(text);
                kept.push(path.clone());
            }
        }
        let class_path = entries.iter().map(|entry| entry.path().to_owned()).collect();
        Ok(Self { sources: kept, class_path, key: key.finish() })
    }
}

/// Lays [`verifier_classes`] out under `folder`, which makes it a class path entry.
pub fn write_verifier_classes(folder: &Path) -> io::Result<()> {
    for (name, bytes) in verifier_classes() {
        let file = folder.join(format!("{name}.class"));
        fs::create_dir_all(file.parent().unwrap_or(folder))?;
        fs::write(file, bytes)?;
    }
    Ok(())
}
