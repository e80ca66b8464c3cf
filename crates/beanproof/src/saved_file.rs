//! Reads back a file that a command or a user saved, and names what is wrong with it.

use anyhow::{Context, anyhow};
use serde::de::DeserializeOwned;
use std::path::Path;

/// Without the byte order mark that an editor may have added.
pub fn read_text(path: &Path) -> anyhow::Result<String> {
    let mut text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(text)
}

pub fn parse_json<T: DeserializeOwned>(text: &str) -> anyhow::Result<T> {
    serde_json::from_str(text).map_err(|error| match error {
        _ if text.trim().is_empty() => anyhow!("it is empty"),
        _ if error.is_eof() => anyhow!("it is cut off: {error}"),
        _ if error.is_syntax() => anyhow!("it is not JSON: {error}"),
        _ => error.into(),
    })
}
