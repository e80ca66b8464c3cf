//! A class data sharing archive of javac's own classes, which shortens its start.
//!
//! The JVM maps an archive without checking it, so the file is named after its checksum and used only if that holds.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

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
        fs::rename(written, self.place_of(written)?)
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
