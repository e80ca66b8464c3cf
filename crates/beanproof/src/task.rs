//! Reads an SV-COMP task definition (BenchExec's format 2.0).

use crate::input_file::{DEFINITION_BYTES, read_text};
use anyhow::{Context, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};

/// A task whose paths are ready to open. `Label` is the type of an expected verdict: the verifier reads tasks with
/// `IgnoredAny`, so that it cannot see one.
pub struct Task<Label> {
    pub inputs: Vec<PathBuf>,
    pub properties: Vec<TaskProperty<Label>>,
}

#[derive(Deserialize)]
pub struct TaskProperty<Label> {
    pub property_file: PathBuf,
    pub expected_verdict: Option<Label>,
}

#[derive(Deserialize)]
struct Definition<Label> {
    format_version: Version,
    input_files: OneOrMany,
    #[serde(default = "Vec::new")]
    properties: Vec<TaskProperty<Label>>,
    #[serde(default)]
    options: Options,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a version such as \"2.0\"")]
enum Version {
    Text(String),
    Number(f64),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a path or a list of paths")]
enum OneOrMany {
    One(PathBuf),
    Many(Vec<PathBuf>),
}

#[derive(Default, Deserialize)]
struct Options {
    language: Option<String>,
}

impl<Label: DeserializeOwned> Task<Label> {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let parsed = serde_saphyr::from_str(&read_text(path, DEFINITION_BYTES)?).map_err(anyhow::Error::from);
        parsed
            .and_then(|definition| Self::resolve(definition, path.parent().unwrap_or(Path::new(""))))
            .with_context(|| format!("{} is not an SV-COMP task for Java", path.display()))
    }

    fn resolve(definition: Definition<Label>, folder: &Path) -> anyhow::Result<Self> {
        let Definition { format_version, input_files, mut properties, options } = definition;
        let version = match format_version {
            Version::Text(text) => text,
            Version::Number(number) => format!("{number:?}"),
        };
        ensure!(version.starts_with("2."), "its format_version is {version}, and beanproof reads 2.0");
        if let Some(language) = options.language {
            ensure!(language.eq_ignore_ascii_case("java"), "its language is {language}");
        }
        let inputs = match input_files {
            OneOrMany::One(path) => vec![path],
            OneOrMany::Many(paths) => paths,
        };
        ensure!(!inputs.is_empty(), "its input_files are empty");
        for property in &mut properties {
            property.property_file = folder.join(&property.property_file);
        }
        Ok(Self { inputs: inputs.iter().map(|input| folder.join(input)).collect(), properties })
    }
}
