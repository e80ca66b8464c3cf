//! Sorts the paths on the command line into sources and compiled code.

use crate::file_kind::{FileKind, files_below};
use crate::task::Task;
use anyhow::{Context, bail, ensure};
use serde::de::IgnoredAny;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Inputs {
    pub sources: Vec<PathBuf>,
    /// In the order given, which is their order on the class path.
    pub compiled: Vec<Compiled>,
    /// The properties that a task lists.
    pub property_files: Vec<PathBuf>,
}

pub enum Compiled {
    /// A jar, or a folder that holds class files.
    Entry(PathBuf),
    LoneClass(PathBuf),
}

impl Inputs {
    pub fn gather(paths: &[PathBuf]) -> anyhow::Result<Self> {
        let mut inputs = Self::default();
        match paths {
            [path] if FileKind::of(path) == Some(FileKind::Task) && !path.is_dir() => {
                let task = Task::<IgnoredAny>::read(path)?;
                inputs.add_all(&task.inputs).with_context(|| format!("in {}", path.display()))?;
                inputs.property_files = task.properties.into_iter().map(|entry| entry.property_file).collect();
            }
            _ => inputs.add_all(paths)?,
        }
        Ok(inputs)
    }

    /// Each source, class file and jar, once.
    pub fn files(&self) -> anyhow::Result<Vec<PathBuf>> {
        let mut files = BTreeSet::from_iter(self.sources.clone());
        for Compiled::Entry(path) | Compiled::LoneClass(path) in &self.compiled {
            let is_used = |(kind, _): &(FileKind, PathBuf)| *kind == FileKind::Class || !path.is_dir();
            files.extend(files_below(path)?.into_iter().filter(is_used).map(|(_, file)| file));
        }
        Ok(files.into_iter().collect())
    }

    fn add_all(&mut self, paths: &[PathBuf]) -> anyhow::Result<()> {
        paths.iter().try_for_each(|path| self.add(path))?;
        let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
        ensure!(
            !self.sources.is_empty() || !self.compiled.is_empty(),
            "there is no .java or .class file in {}; name a jar by itself",
            names.join(", ")
        );
        Ok(())
    }

    fn add(&mut self, path: &Path) -> anyhow::Result<()> {
        let metadata = path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        if metadata.is_dir() {
            let files = files_below(path)?;
            if files.iter().any(|(kind, _)| *kind == FileKind::Class) {
                self.compiled.push(Compiled::Entry(path.into()));
            }
            self.sources.extend(files.into_iter().filter(|(kind, _)| *kind == FileKind::Source).map(|(_, file)| file));
            return Ok(());
        }
        match FileKind::of(path) {
            Some(FileKind::Source) => self.sources.push(path.into()),
            Some(FileKind::Class) => self.compiled.push(Compiled::LoneClass(path.into())),
            Some(FileKind::Jar) => self.compiled.push(Compiled::Entry(path.into())),
            Some(FileKind::Task) => bail!("the task {} must be the only input; `bench` runs many", path.display()),
            None => bail!("{} is not a .java, .class, .jar or .yml file, or a folder", path.display()),
        }
        Ok(())
    }
}
