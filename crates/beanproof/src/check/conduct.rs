//! Checks the methods of one run or shard, and writes their tests.

use super::checkpoint::Checkpoint;
use super::coverage::Survey;
use super::harvest::Harvest;
use super::messages::{Setup, Task, entries};
use super::selection::Selection;
use super::{Arguments, junit, pool};
use crate::program::Classes;
use beanproof_calls::Catalog;
use beanproof_classes::Fingerprint;
use beanproof_explore::Settings;
use beanproof_report::Sources;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

pub struct Checked {
    pub harvest: Harvest,
    pub sources: Sources,
    /// For a shard: what all shards of the run have in common.
    pub run: Option<Fingerprint>,
    pub checkpoint: Option<Checkpoint>,
}

pub fn check(arguments: &Arguments) -> anyhow::Result<Checked> {
    let started = Instant::now();
    let settings = arguments.settings()?;
    let (Classes { class_path, names }, sources) = arguments.load()?;
    let (catalog, refused) = Catalog::new(Arc::new(class_path.with_marks(arguments.program.stubs.clone())), &names);
    let selection = Selection::of(&catalog, refused, &arguments.patterns()?)?;
    let run = arguments.shard.map(|_| fingerprint(&catalog, &selection, &settings)).transpose()?;
    let Selection { methods, unloadable } = arguments.shard.into_iter().fold(selection, Selection::part);
    arguments.outputs.prepare()?;
    let test_folder = arguments.tests.as_deref().map(|root| junit::Folder::at(root, arguments.shard)).transpose()?;

    let (jobs, memory_limit) = arguments.jobs_and_memory(methods.len());
    let setup = Setup::new(&catalog, settings, memory_limit);
    let (mut checkpoint, mut outcomes) = (None, BTreeMap::new());
    if let (Some(shard), Some(mut key), Some(stats)) = (arguments.shard, run.clone(), &arguments.outputs.stats) {
        key.add(format!("{shard:?}"));
        let (opened, so_far) = Checkpoint::open(stats, key, &setup, &catalog.class_path)?;
        (checkpoint, outcomes) = (Some(opened), so_far);
    }
    let pending: Vec<_> = (0..methods.len()).filter(|position| !outcomes.contains_key(position)).collect();
    if !outcomes.is_empty() {
        crate::note(&format!("an earlier run of this shard has checked {} of its methods", outcomes.len()));
    }
    let tasks: Vec<_> = pending.iter().map(|&position| Task::from(&methods[position])).collect();
    let peak = pool::run(&setup, &tasks, jobs, |task, outcome| {
        checkpoint.as_mut().map(|checkpoint| checkpoint.add(pending[task], &outcome)).transpose()?;
        outcomes.insert(pending[task], outcome);
        Ok(())
    })?;

    let mut outcomes: Vec<_> = outcomes.into_values().collect();
    let test_files = test_folder.map(|folder| junit::write(&folder, &setup, &catalog, &methods, &mut outcomes));
    let missing_classes = outcomes.iter().flat_map(|outcome| &outcome.missing_classes);
    let harvest = Harvest {
        methods: entries(&methods, &outcomes).chain(unloadable).collect(),
        survey: Survey::new(&catalog, &methods, &outcomes),
        missing_classes: missing_classes.map(|class| class.replace('/', ".")).collect(),
        test_files: test_files.transpose()?.unwrap_or_default(),
        seconds: started.elapsed().as_secs_f64(),
        peak_memory_bytes: outcomes.iter().map(|outcome| outcome.result.stats.peak_memory_bytes).fold(peak, u64::max),
    };
    Ok(Checked { harvest, sources, run, checkpoint })
}

/// It holds no path, since each machine may have its own.
fn fingerprint(catalog: &Catalog, selection: &Selection, settings: &Settings) -> anyhow::Result<Fingerprint> {
    let mut run = Fingerprint::default();
    run.add_class_path(&catalog.class_path)?;
    selection.methods.iter().for_each(|method| run.add(method.id()));
    catalog.class_path.stubs().iter().for_each(|stub| run.add(stub.to_string()));
    run.add(format!("{:?} {:?} {:?}", settings.properties, settings.policy, settings.timeout));
    Ok(run)
}
