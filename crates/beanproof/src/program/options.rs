//! The part of a command line that names a program.

use super::build_folder::BuildFolder;
use super::inputs::Inputs;
use anyhow::Context;
use beanproof_classes::{MethodPattern, split_class_path};
use std::path::PathBuf;

#[derive(clap::Args, Clone)]
pub struct ProgramOptions {
    /// .java files, folders of sources or classes, .class files, jars, or one SV-COMP task (.yml)
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// The class to start [default: Main, else the only class with a main method]
    #[arg(long, value_name = "CLASS")]
    pub main: Option<String>,
    /// Libraries, written as for java
    #[arg(long, value_name = "CP", aliases = ["classpath", "cp"])]
    class_path: Vec<String>,
    /// Make these methods return any value and do nothing else: pkg.Class#name(int,String), pkg.Class#name, pkg.Class or pkg.*
    #[arg(long = "stub", value_name = "PATTERN")]
    pub stubs: Vec<MethodPattern>,
}

impl ProgramOptions {
    pub fn paths(&self) -> &[PathBuf] {
        &self.inputs
    }

    pub fn inputs(&self) -> anyhow::Result<Inputs> {
        Inputs::gather(&self.inputs)
    }

    /// Takes the folder of a Maven or Gradle project for its classes, and also gives the rest of what is there.
    pub fn inputs_of_builds(&self) -> anyhow::Result<(Inputs, Vec<BuildFolder>)> {
        let (mut paths, mut builds) = (Vec::new(), Vec::new());
        for path in &self.inputs {
            match BuildFolder::find(path)? {
                Some(build) => paths.extend_from_slice(&builds.push_mut(build).classes),
                None => paths.push(path.clone()),
            }
        }
        Ok((Inputs::gather(&paths)?, builds))
    }

    pub fn libraries(&self) -> anyhow::Result<Vec<PathBuf>> {
        let libraries: Vec<PathBuf> = self.class_path.iter().flat_map(|path| split_class_path(path)).collect();
        for library in &libraries {
            library
                .metadata()
                .with_context(|| format!("cannot read {}, which --class-path names", library.display()))?;
        }
        Ok(libraries)
    }
}
