//! The files that `--witness` names. After a run they exist only if it found a violation.

use crate::program::Inputs;
use crate::saved_file;
use anyhow::ensure;
use beanproof_contract::Violation;
use beanproof_report::{Sources, WitnessDraft, WitnessFormat};
use clap::builder::{PathBufValueParser, TypedValueParser};
use std::path::PathBuf;

#[derive(clap::Args, Clone)]
pub struct WitnessFiles {
    /// Write a violation's witness: GraphML 1.0 for .graphml, YAML 2.3 for .yml
    #[arg(long = "witness", value_name = "FILE", value_parser = PathBufValueParser::new().try_map(with_format))]
    files: Vec<(PathBuf, WitnessFormat)>,
}

impl WitnessFiles {
    /// A bad path should not cost a whole run, nor an earlier run's witness pass for this one's.
    pub fn prepare(&self, inputs: &[PathBuf]) -> anyhow::Result<()> {
        for (path, _) in &self.files {
            let is_input = |real: PathBuf| inputs.iter().any(|input| input.canonicalize().is_ok_and(|it| it == real));
            ensure!(!path.canonicalize().is_ok_and(is_input), "--witness would replace the input {}", path.display());
            saved_file::ensure_absent(path)?;
        }
        Ok(())
    }

    pub fn write(&self, violation: &Violation, inputs: &Inputs) -> anyhow::Result<()> {
        if self.files.is_empty() {
            return Ok(());
        }
        let sources = Sources(inputs.sources.clone());
        let draft = WitnessDraft::new(violation, &sources, &inputs.files()?)?;
        self.files.iter().try_for_each(|(path, format)| saved_file::write(path, &format.write(&draft)?))
    }
}

fn with_format(path: PathBuf) -> Result<(PathBuf, WitnessFormat), &'static str> {
    let format = WitnessFormat::of(&path).ok_or("expected a name that ends in .graphml or .yml")?;
    Ok((path, format))
}
