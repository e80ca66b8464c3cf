//! Puts the result files of all the shards of one run together.

use super::coverage::Survey;
use super::harvest::Harvest;
use crate::input_file::{RESULT_BYTES, read_text};
use crate::saved_file;
use crate::shard::Shard;
use anyhow::{Context, bail, ensure};
use beanproof_report::CheckDocument;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// What the JSON object of a shard holds beside the document.
#[derive(Serialize, Deserialize)]
pub struct ShardSection {
    #[serde(flatten)]
    pub shard: Shard,
    /// The digest of the program and the options, which the shards of one run share.
    pub run: String,
    pub survey: Survey,
}

pub fn merge(paths: &[PathBuf]) -> anyhow::Result<Harvest> {
    let (mut shards, mut first) = (BTreeMap::new(), None);
    for path in paths {
        let (document, ShardSection { shard, run, survey }) =
            read(path).with_context(|| format!("cannot merge {}", path.display()))?;
        let (first_path, first_run) = first.get_or_insert((path, (run.clone(), shard.count)));
        ensure!(
            *first_run == (run, shard.count),
            "{} and {} are shards of different runs: their programs, options or numbers of shards differ",
            first_path.display(),
            path.display()
        );
        // A shard that was run twice counts once.
        shards.insert(shard.number, (document, survey));
    }
    let count = first.map_or(0, |(_, (_, count))| count);
    if let Some(missing) = (1..=count).find(|number| !shards.contains_key(number)) {
        bail!("the result of shard {missing}/{count} is not among the files");
    }

    let (mut all, mut methods, mut unloadable, mut code) = (Harvest::default(), Vec::new(), Vec::new(), Vec::new());
    for (mut document, survey) in shards.into_values() {
        unloadable.push(document.methods.split_off(survey.checked.len()));
        methods.push(document.methods);
        code.push(survey.checked);
        all.survey.helpers.extend(survey.helpers);
        all.survey.reached_branches.extend(survey.reached_branches);
        all.survey.reached_lines.extend(survey.reached_lines);
        all.missing_classes.extend(document.missing_classes);
        all.test_files.extend(document.test_files);
        all.seconds += document.seconds;
        all.peak_memory_bytes = all.peak_memory_bytes.max(document.peak_memory_bytes);
    }
    all.methods = [methods, unloadable].into_iter().flat_map(Shard::interleave).collect();
    all.survey.checked = Shard::interleave(code);
    Ok(all)
}

fn read(path: &Path) -> anyhow::Result<(CheckDocument, ShardSection)> {
    #[derive(Deserialize)]
    struct Rest {
        shard: Option<ShardSection>,
    }
    let text = read_text(path, RESULT_BYTES)?;
    ensure!(!text.is_empty(), "it is empty, so its shard has not finished");
    let document: CheckDocument = saved_file::parse_json(&text)?;
    let section = saved_file::parse_json::<Rest>(&text)?.shard.context("it was not made by `check --shard`")?;
    ensure!(section.survey.checked.len() <= document.methods.len(), "some of its methods are missing");
    Ok((document, section))
}
