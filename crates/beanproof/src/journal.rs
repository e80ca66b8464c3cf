//! A file of JSON lines that one process appends to, so that its work outlasts it.

use crate::saved_file::cannot_write;
use anyhow::Context;
use serde::Serialize;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

pub struct Journal {
    file: File,
    pub path: PathBuf,
}

impl Journal {
    /// Also gives what the file holds.
    pub fn open(path: &Path) -> anyhow::Result<(Self, Vec<u8>)> {
        let name = path.display();
        let opened = File::options().read(true).append(true).create(true).open(path);
        let mut file = opened.with_context(|| cannot_write(path))?;
        file.try_lock().with_context(|| format!("cannot lock {name}; give each run its own file"))?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
        Ok((Self { file, path: path.into() }, bytes))
    }

    /// Drops all that follows `start`, which the file begins with.
    pub fn keep(&mut self, start: &[u8]) -> anyhow::Result<()> {
        self.file.set_len(start.len() as u64).with_context(|| cannot_write(&self.path))?;
        self.write(if start.last().is_some_and(|&byte| byte != b'\n') { "\n" } else { "" })
    }

    pub fn append(&mut self, line: &impl Serialize) -> anyhow::Result<()> {
        self.write(&(serde_json::to_string(line)? + "\n"))
    }

    /// Takes back the part that a full disk has accepted.
    fn write(&mut self, text: &str) -> anyhow::Result<()> {
        let written = self.file.metadata().and_then(|before| {
            self.file.write_all(text.as_bytes()).inspect_err(|_| _ = self.file.set_len(before.len()))
        });
        written.with_context(|| cannot_write(&self.path))
    }
}
