//! Saves test classes. A checksum in the first line tells a file that is as it was written from one that is the user's.

use crate::saved_file::{self, cannot_write};
use crate::shard::Shard;
use anyhow::Context;
use std::path::{Path, PathBuf};
use std::{fs, io};

const HEADER: &str = "// Written by beanproof, which replaces this file unless it has been edited. Checksum:";

pub struct Folder<'a> {
    root: &'a Path,
    /// Keeps the files of shards apart.
    mark: String,
}

impl<'a> Folder<'a> {
    pub fn at(root: &'a Path, shard: Option<Shard>) -> anyhow::Result<Self> {
        fs::create_dir_all(root).with_context(|| format!("cannot make the folder {}", root.display()))?;
        Ok(Self { root, mark: shard.map(|shard| format!("Shard{}", shard.number)).unwrap_or_default() })
    }

    /// Saves the tests of `class` under the first name that no file of the user's has. `source` takes that name.
    pub fn save(&self, class: &str, source: impl FnOnce(&str) -> String) -> anyhow::Result<PathBuf> {
        let (package, simple) = class.rsplit_once('/').unwrap_or(("", class));
        let folder = self.root.join(package);
        let mut number = 1;
        let (name, path) = loop {
            let count = if number == 1 { String::new() } else { number.to_string() };
            let name = format!("{simple}{}Beanproof{count}Test", self.mark);
            let path = folder.join(format!("{name}.java"));
            if is_free(&path).with_context(|| format!("cannot read {}", path.display()))? {
                break (name, path);
            }
            number += 1;
        };
        fs::create_dir_all(&folder).with_context(|| cannot_write(&path))?;
        saved_file::write(&path, &with_header(&source(&name)))?;
        Ok(path)
    }
}

fn with_header(source: &str) -> String {
    format!("{HEADER} {:08x}\n{source}", crc32fast::hash(source.as_bytes()))
}

fn is_free(path: &Path) -> io::Result<bool> {
    if !path.try_exists()? {
        return Ok(true);
    }
    // Git may have changed the line ends.
    let text = String::from_utf8_lossy(&fs::read(path)?).replace("\r\n", "\n");
    Ok(text.split_once('\n').is_some_and(|(_, source)| with_header(source) == text))
}
