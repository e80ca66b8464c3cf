//! Folders of compiled classes, kept under the digest of what they were made from.
//!
//! An entry appears by one rename and carries the digest of its own name and classes, so a reader notices damage. An
//! intact entry is never changed, and it is evicted only while no process has a lease on it.

mod eviction;

use crate::entry::Entry;
use crate::{ClassError, ClassPath, Jdk};
use eviction::Lease;
use sha2::{Digest, Sha256};
use std::env;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};

const FINGERPRINT_BYTES: usize = 20;
const DIGEST: &str = "digest";

/// `BEANPROOF_CACHE`, which may not exist yet, else `beanproof` in the user's cache folder. Clusters often have no home
/// that can be written, and get a private folder among the temporary files.
pub fn cache_dir() -> PathBuf {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    if let Some(chosen) = variable("BEANPROOF_CACHE") {
        return std::path::absolute(&chosen).unwrap_or(chosen);
    }
    let user_cache = variable("XDG_CACHE_HOME").filter(|folder| folder.is_absolute());
    let usual = user_cache.unwrap_or_else(|| env::home_dir().unwrap_or("/".into()).join(".cache")).join("beanproof");
    match fs::create_dir_all(&usual).and_then(|()| tempfile::tempfile_in(&usual)) {
        Ok(_) => usual,
        Err(_) => private_folder().unwrap_or(usual),
    }
}

/// `None` if someone else has taken its name, and could plant classes there.
fn private_folder() -> Option<PathBuf> {
    let user = tempfile::tempfile().ok()?.metadata().ok()?.uid();
    let folder = env::temp_dir().join(format!("beanproof-cache-{user}"));
    fs::DirBuilder::new().recursive(true).mode(0o700).create(&folder).ok()?;
    let found = folder.symlink_metadata().ok()?;
    (found.is_dir() && found.uid() == user && found.mode() & 0o077 == 0).then_some(folder)
}

/// A digest of a sequence of parts, in which the boundaries count.
#[derive(Clone, Default)]
pub struct Fingerprint(Sha256);

impl Fingerprint {
    pub fn add(&mut self, part: impl AsRef<[u8]>) {
        let part = part.as_ref();
        self.0.update((part.len() as u64).to_le_bytes());
        self.0.update(part);
    }

    /// The image is too large to read on each run. Its size and date tell a JDK that was updated in place.
    pub fn add_jdk(&mut self, jdk: &Jdk) -> Result<(), ClassError> {
        let image = jdk.image().path();
        let metadata = fs::metadata(image).map_err(|error| ClassError::unreadable(image, error))?;
        self.add(format!("{jdk:?} {} {:?}", metadata.len(), metadata.modified().ok()));
        Ok(())
    }

    /// Its classes, wherever they lie.
    pub fn add_class_path(&mut self, class_path: &ClassPath) -> Result<(), ClassError> {
        class_path.search_order.iter().try_for_each(|entry| self.add_entry(entry))
    }

    pub(crate) fn add_entry(&mut self, entry: &Entry) -> Result<(), ClassError> {
        match entry {
            Entry::Folder(_) => {
                for name in entry.class_names()? {
                    self.add(&*name);
                    self.add(entry.read(&format!("{name}.class"))?.unwrap_or_default().0);
                }
            }
            Entry::Jar(jar) => self.add_file(jar.path()).map_err(|error| ClassError::unreadable(jar.path(), error))?,
        }
        self.add("end of entry");
        Ok(())
    }

    fn add_file(&mut self, path: &Path) -> io::Result<()> {
        const BLOCK_BYTES: u64 = 1 << 20;
        let (file, mut block) = (File::open(path)?, Vec::new());
        while (&file).take(BLOCK_BYTES).read_to_end(&mut block)? > 0 {
            self.add(&block);
            block.clear();
        }
        Ok(())
    }

    pub fn finish(self) -> String {
        self.0.finalize()[..FINGERPRINT_BYTES].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

/// Nothing else is ever evicted, since the user may have chosen a folder that holds other things too.
pub(crate) fn is_named_by_fingerprint(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.len() == 2 * FINGERPRINT_BYTES && name.iter().all(u8::is_ascii_hexdigit)
}

/// A folder that holds `classes` and `digest`, whether finished or still being built.
pub(crate) struct CacheEntry(pub PathBuf);

impl CacheEntry {
    pub fn classes(&self) -> PathBuf {
        self.0.join("classes")
    }

    /// If it is, this process may go on using it.
    pub fn is_intact(&self) -> bool {
        let Ok(lease) = Lease::take(&self.0) else { return false };
        let is_intact = self.classes().is_dir()
            && fs::read_to_string(self.0.join(DIGEST))
                .is_ok_and(|recorded| self.digest_of(self).is_ok_and(|actual| actual == recorded));
        if is_intact {
            lease.keep();
        }
        is_intact
    }

    /// Moves `built` here, unless another process got there first.
    pub fn publish(&self, built: &Self) -> io::Result<()> {
        fs::write(built.0.join(DIGEST), self.digest_of(built).map_err(io::Error::other)?)?;
        // Without the lock, two processes that both found damage could remove each other's repair.
        let lock = File::create(self.0.with_file_name("lock"))?;
        lock.lock()?;
        if self.is_intact() {
            return Ok(());
        }
        if self.0.symlink_metadata().is_ok() {
            fs::rename(&self.0, built.0.with_file_name("damaged"))?;
        }
        fs::rename(&built.0, &self.0)?;
        Lease::take(&self.0)?.keep();
        // The entry is good even if no room can be made.
        _ = eviction::make_room_for(&self.0, eviction::LIMIT_BYTES);
        Ok(())
    }

    /// With this entry's name, so that the whole of another entry does not pass for it.
    fn digest_of(&self, content: &Self) -> Result<String, ClassError> {
        let mut fingerprint = Fingerprint::default();
        fingerprint.add(self.0.file_name().unwrap_or_default().as_encoded_bytes());
        fingerprint.add_entry(&Entry::Folder(content.classes()))?;
        Ok(fingerprint.finish())
    }
}
