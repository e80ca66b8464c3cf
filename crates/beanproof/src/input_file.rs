//! Reads the text files that a user brings, up to the sizes in `docs/limits.md`.

use anyhow::Context;
use beanproof_classes::read_bounded;
use std::path::Path;

/// For a task or a property.
pub const DEFINITION_BYTES: usize = 4 << 20;
/// For a witness or a saved result. It holds the longest string that is ever replayed, with every unit escaped.
pub const RESULT_BYTES: usize = 512 << 20;

/// Without the byte order mark that an editor may have added.
pub fn read_text(path: &Path, limit: usize) -> anyhow::Result<String> {
    let read = || anyhow::Ok(String::from_utf8(read_bounded(path, limit)?)?);
    let mut text = read().with_context(|| format!("cannot read {}", path.display()))?;
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(text)
}
