//! Violation witnesses in SV-COMP's two formats. Both list the results of the `Verifier` calls, and then the failure.

mod constraint;
mod graphml;
mod source_line;
mod unlisted;
mod yaml;

use crate::Sources;
use crate::sources::SourceIndex;
use crate::text::abridge;
use anyhow::{Context, ensure};
use beanproof_contract::{Input, Location, Property, Violation};
use sha2::{Digest, Sha256};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const PRODUCER: &str = "beanproof";
const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WitnessFormat {
    Graphml,
    Yaml,
}

/// What a witness claims.
#[derive(Debug)]
pub struct Witness {
    /// `None` if it states none.
    pub property: Option<Property>,
    /// In call order.
    pub inputs: Vec<Input>,
    /// Its file is named as the producer saw it.
    pub target: Option<Location>,
}

/// What both formats are written from.
pub struct Draft<'a> {
    violation: &'a Violation,
    sources: SourceIndex<'a>,
    /// The program's files, each with its SHA-256 digest.
    files: Vec<(String, String)>,
    /// The results of `Verifier` calls.
    listed: Vec<(&'a Input, &'a Location)>,
    unlisted: Option<String>,
    creation_time: String,
}

/// What both formats are read into.
struct Outline {
    specification: Option<String>,
    steps: Vec<Step>,
    unlisted: Option<String>,
    target: Option<Location>,
}

/// Something that a witness says about a value.
struct Step {
    location: Option<Location>,
    column: Option<usize>,
    /// The method whose result it is.
    function: Option<String>,
    constraint: String,
}

impl<'a> Draft<'a> {
    /// `files` are all that the program consists of.
    pub fn new(violation: &'a Violation, sources: &'a Sources, files: &[PathBuf]) -> anyhow::Result<Self> {
        let (listed, unlisted) = unlisted::set_apart(&violation.inputs)?;
        Ok(Self {
            violation,
            sources: sources.index(),
            files: files.iter().map(|file| with_digest(file)).collect::<anyhow::Result<_>>()?,
            listed,
            unlisted,
            creation_time: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        })
    }
}

impl WitnessFormat {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "graphml" => Some(Self::Graphml),
            "yml" | "yaml" => Some(Self::Yaml),
            _ => None,
        }
    }

    pub fn write(self, draft: &Draft) -> anyhow::Result<String> {
        match self {
            Self::Graphml => graphml::write(draft),
            Self::Yaml => yaml::write(draft),
        }
    }

    /// The sources tell which type a call returns, where the witness does not.
    pub fn read(self, text: &str, sources: &Sources) -> anyhow::Result<Witness> {
        ensure!(!text.trim().is_empty(), "it is empty");
        let Outline { specification, steps, unlisted, target } = match self {
            Self::Graphml => graphml::read(text)?,
            Self::Yaml => yaml::read(text)?,
        };
        let property = specification.map(|formula| {
            let formula = formula.trim();
            Property::of_formula(formula)
                .with_context(|| format!("beanproof does not check its property `{}`", abridge(formula, 200)))
        });
        let sources = sources.index();
        let listed = steps.into_iter().filter_map(|step| step.input(&sources).transpose());
        let inputs = unlisted::put_back(listed.collect::<anyhow::Result<_>>()?, unlisted.as_deref())?;
        Ok(Witness { property: property.transpose()?, inputs, target })
    }
}

fn with_digest(file: &Path) -> anyhow::Result<(String, String)> {
    let bytes = std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    Ok((file.display().to_string(), Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()))
}

impl Step {
    /// `None` if it is not about the result of a `Verifier` call.
    fn input(self, sources: &SourceIndex) -> anyhow::Result<Option<Input>> {
        let line = self.location.as_ref().and_then(|location| sources.closest(&location.file)?.line(location.line));
        let calls = line.map(source_line::calls).unwrap_or_default();
        let is_input = match &self.function {
            Some(function) => source_line::type_of_call(function).is_some(),
            None => self.constraint.contains(constraint::RESULT) || line.is_none() || !calls.is_empty(),
        };
        if !is_input || constraint::is_trivial(&self.constraint) {
            return Ok(None);
        }
        let stated = self.function.as_deref().and_then(source_line::type_of_call);
        let at_column = calls.iter().find(|call| Some(call.column) == self.column).map(|call| call.type_name);
        let types = match stated.or(at_column) {
            Some(type_name) => vec![type_name],
            None => calls.iter().map(|call| call.type_name).collect(),
        };
        let value = constraint::value(&self.constraint, &types).with_context(|| {
            let place = self.location.as_ref().map(|location| format!(" at {location}")).unwrap_or_default();
            let wanted = if types.is_empty() { "an input type".into() } else { format!("type {}", types.join(" or ")) };
            format!("`{}`{place} does not fix a value of {wanted}", abridge(&self.constraint, 80))
        })?;
        Ok(Some(Input { value, location: self.location, rank_on_line: 0, source: None }))
    }
}
