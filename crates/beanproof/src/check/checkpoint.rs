//! Keeps each outcome of a shard on disk, so that a shard that is killed goes on where it stopped.

use super::messages::{Outcome, Setup};
use crate::journal::Journal;
use anyhow::Context;
use beanproof_classes::{ClassPath, Fingerprint};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use walkdir::WalkDir;

/// Its first line is the digest of all that the outcomes depend on. Under another digest it is void.
pub struct Checkpoint(Journal);

impl Checkpoint {
    /// Also gives the outcomes so far, by the position of their method in the shard.
    pub fn open(
        stats: &Path,
        mut key: Fingerprint,
        setup: &Setup,
        class_path: &ClassPath,
    ) -> anyhow::Result<(Self, BTreeMap<usize, Outcome>)> {
        key.add(format!("{} {}", setup.memory_limit, setup.settings.wants_examples));
        key.add_jdk(class_path.jdk())?;
        key.add(fs::read("/proc/self/exe")?);
        // A folder's resources may have changed while its classes have not. Compiled sources have none.
        for entry in class_path.searched().filter(|entry| entry.is_dir()) {
            for file in WalkDir::new(entry).follow_links(true).sort_by_file_name().into_iter().flatten() {
                if file.file_type().is_file() && file.path().extension().is_none_or(|extension| extension != "class") {
                    key.add(format!("{:?}", (file.path(), fs::metadata(file.path())?.modified()?)));
                }
            }
        }
        let key = key.finish();

        let (mut journal, bytes) = Journal::open(&stats.with_added_extension("partial"))?;
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
        let (mut outcomes, mut kept) = (BTreeMap::new(), 0);
        if let Some(first) = lines.next().filter(|line| serde_json::from_slice::<&str>(line).is_ok_and(|it| it == key))
        {
            kept = first.len();
            for (line, (position, outcome)) in lines.map_while(|line| Some((line, serde_json::from_slice(line).ok()?)))
            {
                outcomes.insert(position, outcome);
                kept += line.len();
            }
        }
        journal.keep(&bytes[..kept])?;
        if kept == 0 {
            journal.append(&key)?;
        }
        Ok((Self(journal), outcomes))
    }

    pub fn add(&mut self, position: usize, outcome: &Outcome) -> anyhow::Result<()> {
        self.0.append(&(position, outcome))
    }

    /// For when the result file is whole.
    pub fn remove(self) -> anyhow::Result<()> {
        fs::remove_file(&self.0.path).with_context(|| format!("cannot remove {}", self.0.path.display()))
    }
}
