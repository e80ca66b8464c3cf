//! Tells new findings from those of an earlier run. Only what that takes has to be in the file.

use super::findings::Finding;
use anyhow::Context;
use beanproof_contract::Location;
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
        let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .with_context(|| format!("{} is not a result of `check --stats`", path.display()))
    }

    /// Each known finding excuses one with its fingerprint: that on its line, or else one that an edit may have moved.
    pub fn mark(&self, findings: &mut [Finding]) {
        let mut unused: HashMap<_, Vec<_>> = HashMap::new();
        self.findings.iter().for_each(|known| unused.entry(&*known.fingerprint).or_default().push(&known.location));
        for may_have_moved in [false, true] {
            for Finding { entry, .. } in findings.iter_mut().filter(|finding| finding.entry.is_new != Some(false)) {
                let excuse = unused.get_mut(&*entry.fingerprint).and_then(|places| {
                    let at = places.iter().position(|place| may_have_moved || **place == entry.violation.location)?;
                    Some(places.remove(at))
                });
                entry.is_new = Some(excuse.is_none());
            }
        }
    }
}
