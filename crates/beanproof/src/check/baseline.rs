//! Tells new findings from those of an earlier run. Only what that takes has to be in the file.

use crate::input_file::{RESULT_BYTES, read_text};
use crate::saved_file;
use anyhow::Context;
use beanproof_contract::Location;
use beanproof_report::FindingEntry;
use serde::Deserialize;
use std::collections::HashMap;
use std::path::Path;

#[derive(Deserialize)]
#[serde(expecting = "the object that `check --stats` writes")]
pub struct Baseline {
    findings: Vec<Known>,
}

#[derive(Deserialize)]
struct Known {
    fingerprint: String,
    location: Option<Location>,
}

impl Baseline {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        saved_file::parse_json(&read_text(path, RESULT_BYTES)?)
            .with_context(|| format!("{} is not a result of `check --stats`", path.display()))
    }

    /// Each known finding excuses one with its fingerprint: that on its line, or else one that an edit may have moved.
    pub fn mark(&self, findings: &mut [FindingEntry]) {
        let mut unused: HashMap<_, Vec<_>> = HashMap::new();
        self.findings.iter().for_each(|known| unused.entry(&*known.fingerprint).or_default().push(&known.location));
        for may_have_moved in [false, true] {
            for entry in findings.iter_mut().filter(|entry| entry.is_new != Some(false)) {
                let excuse = unused.get_mut(&*entry.fingerprint).and_then(|places| {
                    let at = places.iter().position(|place| may_have_moved || **place == entry.violation.location)?;
                    Some(places.remove(at))
                });
                entry.is_new = Some(excuse.is_none());
            }
        }
    }
}
