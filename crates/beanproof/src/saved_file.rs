//! Reads and writes the files that a user names, with errors that name the file and the cause.

use anyhow::{Context, anyhow};
use serde::de::DeserializeOwned;
use std::fs;
use std::path::Path;

/// Without the byte order mark that an editor may have added.
pub fn read_text(path: &Path) -> anyhow::Result<String> {
    let mut text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(text)
}

pub fn write(path: &Path, text: &str) -> anyhow::Result<()> {
    fs::write(path, text).with_context(|| cannot_write(path))
}

/// A bad path should not cost a whole run. What the file holds stays until the end, since it may be the baseline.
pub fn ensure_writable(path: &Path) -> anyhow::Result<()> {
    fs::File::options().append(true).create(true).open(path).map(drop).with_context(|| cannot_write(path))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn parse_json<T: DeserializeOwned>(text: &str) -> anyhow::Result<T> {
    serde_json::from_str(text).map_err(|error| match error {
        _ if text.trim().is_empty() => anyhow!("it is empty"),
        _ if error.is_eof() => anyhow!("it is cut off: {error}"),
        _ if error.is_syntax() => anyhow!("it is not JSON: {error}"),
        _ => error.into(),
    })
}
