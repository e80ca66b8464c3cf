//! A class data sharing archive of javac's own classes, which shortens its start.
//!
//! The JVM maps an archive without checking it, so the file is named after its checksum and used only if that holds.

use crate::cache::is_named_by_fingerprint;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

/// Each update of a JDK brings a new archive.
const MOST_JDKS: usize = 4;

/// The folder of the cache for one JDK's archive.
pub(crate) struct Archives(pub PathBuf);

impl Archives {
    pub fn find_intact(&self) -> Option<PathBuf> {
        let mut files = fs::read_dir(&self.0).ok()?.flatten().map(|file| file.path());
        files.find(|file| self.place_of(file).is_ok_and(|place| place == *file))
    }

    /// Moves a finished archive in, unless another process has supplied one.
    pub fn publish(&self, written: &Path) -> io::Result<()> {
        if self.find_intact().is_some() {
            return Ok(());
        }
        fs::create_dir_all(&self.0)?;
        for file in fs::read_dir(&self.0)? {
            let file = file?.path();
            if self.place_of(&file)? != file {
                fs::remove_file(file)?;
            }
        }
        fs::rename(written, self.place_of(written)?)?;
        self.remove_oldest_of_other_jdks()
    }

    /// A javac that has mapped its archive keeps it, and one that misses it starts without.
    fn remove_oldest_of_other_jdks(&self) -> io::Result<()> {
        let folders = fs::read_dir(self.0.parent().unwrap_or(&self.0))?.flatten().map(|folder| folder.path());
        let mut others: Vec<_> =
            folders.filter(|folder| is_named_by_fingerprint(folder) && *folder != self.0).collect();
        others.sort_by_cached_key(|folder| folder.metadata().and_then(|found| found.modified()).ok());
        others.iter().rev().skip(MOST_JDKS - 1).try_for_each(fs::remove_dir_all)
    }

    fn place_of(&self, archive: &Path) -> io::Result<PathBuf> {
        let mut reader = BufReader::with_capacity(1 << 16, File::open(archive)?);
        let mut checksum = crc32fast::Hasher::new();
        while let block @ [_, ..] = reader.fill_buf()? {
            checksum.update(block);
            let length = block.len();
            reader.consume(length);
        }
        Ok(self.0.join(format!("{:08x}.jsa", checksum.finalize())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::{Duration, SystemTime};

    #[test]
    fn only_the_latest_jdks_keep_an_archive() {
        let cache = tempfile::tempdir().unwrap();
        let all = [0, 1, 2, 3, 4, 5].map(|number| {
            let (archives, written) = (Archives(cache.path().join(format!("{number:040}"))), cache.path().join("new"));
            fs::write(&written, "archive").unwrap();
            archives.publish(&written).unwrap();
            File::open(&archives.0)
                .unwrap()
                .set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(number))
                .unwrap();
            archives
        });
        assert_eq!(all.map(|archives| archives.find_intact().is_some()), [false, false, true, true, true, true]);
    }
}
