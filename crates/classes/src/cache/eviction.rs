//! Keeps the compiled classes within a size, by removing those that have gone unused the longest.
//!
//! A running total is kept in a file, so the entries are measured only when that passes the limit.

use super::{DIGEST, is_named_by_fingerprint};
use crate::work_folder;
use std::collections::VecDeque;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};
use walkdir::WalkDir;

pub const LIMIT_BYTES: u64 = 256 << 20;

/// No javac runs for this long, so a work folder of this age was left by another machine, such as a container.
const ABANDONED_AFTER: Duration = Duration::from_hours(24);

/// A shared lock on an entry's digest, which keeps the entry from being evicted.
pub struct Lease(File);

impl Lease {
    pub fn take(entry: &Path) -> io::Result<Self> {
        let digest = entry.join(DIGEST);
        let file = File::open(&digest)?;
        // Where there are no locks, nothing is evicted either.
        _ = file.lock_shared();
        // The entry may have been evicted, and even built again, before the lock was granted.
        if file.metadata()?.ino() != digest.metadata()?.ino() {
            return Err(io::ErrorKind::NotFound.into());
        }
        Ok(Self(file))
    }

    /// Notes the use, and holds the lease until the process ends. A run needs one; only tests take many.
    pub fn keep(self) {
        const MOST_KEPT: usize = 64;
        static KEPT: Mutex<VecDeque<Lease>> = Mutex::new(VecDeque::new());
        _ = self.0.set_modified(SystemTime::now());
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        kept.push_front(self);
        kept.truncate(MOST_KEPT);
    }
}

/// Counts a new entry in. The caller holds the lock of the folder that it lies in.
pub fn make_room_for(entry: &Path, limit: u64) -> io::Result<()> {
    let folder = entry.parent().unwrap_or(entry);
    let tally = folder.join("size");
    let before = fs::read_to_string(&tally).ok().and_then(|text| text.parse::<u64>().ok());
    let total = match before.map(|before| before.saturating_add(disk_usage(entry))) {
        Some(total) if total <= limit => total,
        // With room to spare, the next entries need no measuring.
        _ => shrink(folder, limit / 4 * 3)?,
    };
    remove_abandoned(folder)?;
    fs::write(tally, total.to_string())
}

/// Gives the size of what is left.
fn shrink(folder: &Path, goal: u64) -> io::Result<u64> {
    let found = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).filter(|path| is_named_by_fingerprint(path));
    let last_use = |entry: &Path| entry.join(DIGEST).metadata().and_then(|digest| digest.modified()).ok();
    let mut entries: Vec<_> = found.map(|entry| (last_use(&entry), disk_usage(&entry), entry)).collect();
    entries.sort_unstable();
    let mut total = entries.iter().map(|(_, bytes, _)| bytes).sum();
    for (_, bytes, entry) in entries {
        if total > goal && evict(&entry).is_ok() {
            total -= bytes;
        }
    }
    Ok(total)
}

/// Fails if the entry is in use. One that is left half removed counts as damaged.
fn evict(entry: &Path) -> io::Result<()> {
    let digest = File::options().append(true).create(true).open(entry.join(DIGEST))?;
    digest.try_lock()?;
    fs::remove_dir_all(entry)
}

fn remove_abandoned(folder: &Path) -> io::Result<()> {
    let is_old = |time: SystemTime| time.elapsed().is_ok_and(|age| age > ABANDONED_AFTER);
    for found in fs::read_dir(folder)?.flatten() {
        if found.file_name().as_encoded_bytes().starts_with(work_folder::PREFIX.as_bytes())
            && found.metadata().and_then(|metadata| metadata.modified()).is_ok_and(is_old)
        {
            _ = fs::remove_dir_all(found.path());
        }
    }
    Ok(())
}

fn disk_usage(entry: &Path) -> u64 {
    let files = WalkDir::new(entry).into_iter().flatten().filter_map(|file| file.path().symlink_metadata().ok());
    files.map(|file| file.len().max(file.blocks() * 512)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::path::PathBuf;

    const ENTRY_BYTES: u64 = 1 << 20;
    const LIMIT: u64 = ENTRY_BYTES * 9 / 2;

    /// A lower number has gone unused for longer.
    fn add(folder: &Path, number: u64) -> PathBuf {
        let entry = folder.join(format!("{number:040x}"));
        fs::create_dir(&entry).unwrap();
        let digest = File::create(entry.join(DIGEST)).unwrap();
        digest.set_len(ENTRY_BYTES).unwrap();
        digest.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(number)).unwrap();
        make_room_for(&entry, LIMIT).unwrap();
        entry
    }

    #[test]
    fn the_longest_unused_entries_go_unless_they_are_in_use() {
        let folder = tempfile::tempdir().unwrap();
        let entries = [0, 1, 2, 3].map(|number| add(folder.path(), number));
        assert!(entries.iter().all(|entry| entry.exists()));
        let _in_use = Lease::take(&entries[0]).unwrap();
        File::open(entries[1].join(DIGEST)).unwrap().set_modified(SystemTime::now()).unwrap();
        assert!(add(folder.path(), 4).exists());
        assert_eq!(entries.map(|entry| entry.exists()), [true, true, false, false]);
    }

    #[test]
    fn a_damaged_total_is_measured_again() {
        let folder = tempfile::tempdir().unwrap();
        for number in 0..12 {
            fs::write(folder.path().join("size"), ["", "junk", &u64::MAX.to_string()][number as usize % 3]).unwrap();
            add(folder.path(), number);
            assert!(disk_usage(folder.path()) <= LIMIT);
        }
    }

    #[test]
    fn only_old_work_folders_go() {
        let folder = tempfile::tempdir().unwrap();
        let [old, young, foreign] = ["beanproof-old", "beanproof-young", "notes"].map(|name| folder.path().join(name));
        [&old, &young, &foreign].into_iter().try_for_each(fs::create_dir).unwrap();
        for aged in [&old, &foreign] {
            File::open(aged).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        }
        add(folder.path(), 0);
        assert_eq!([old, young, foreign].map(|path| path.exists()), [false, true, true]);
    }
}
