//! Where the result of `check` goes, and in which forms.

use super::merge::ShardSection;
use crate::saved_file;
use anyhow::Context;
use beanproof_report::{CheckDocument, Sources, html, junit_xml, render_check, sarif};
use clap::builder::{PathBufValueParser, TypedValueParser};
use serde::Serialize;
use std::fs;
use std::path::PathBuf;

type Form = fn(&CheckDocument, &Sources) -> String;

#[derive(Serialize)]
struct Object<'a> {
    #[serde(flatten)]
    document: &'a CheckDocument,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<ShardSection>,
}

#[derive(clap::Args)]
pub struct Outputs {
    /// Write a report: .html, .sarif, or .xml for JUnit
    #[arg(long = "report", value_name = "FILE", value_parser = PathBufValueParser::new().try_map(with_form))]
    reports: Vec<(PathBuf, Form)>,
    /// Print one JSON object, and nothing else, on standard output
    #[arg(long)]
    json: bool,
    /// Write the JSON object to a file
    #[arg(long, value_name = "FILE")]
    pub stats: Option<PathBuf>,
}

impl Outputs {
    pub fn prepare(&self) -> anyhow::Result<()> {
        for path in self.reports.iter().map(|(path, _)| path).chain(&self.stats) {
            path.parent().map_or(Ok(()), fs::create_dir_all).with_context(|| saved_file::cannot_write(path))?;
            saved_file::ensure_writable(path)?;
        }
        Ok(())
    }

    pub fn write(
        &self,
        document: &CheckDocument,
        shard: Option<ShardSection>,
        sources: &Sources,
    ) -> anyhow::Result<()> {
        let json = serde_json::to_string(&Object { document, shard })? + "\n";
        crate::print(&if self.json { json.clone() } else { render_check(document, sources) })?;
        let reports = self.reports.iter().map(|(path, form)| (path, form(document, sources)));
        let mut files = self.stats.iter().zip([json]).chain(reports);
        files.try_for_each(|(path, text)| saved_file::write(path, &text))
    }
}

fn with_form(path: PathBuf) -> Result<(PathBuf, Form), &'static str> {
    let form: Form = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("html" | "htm") => html,
        Some("sarif") => sarif,
        Some("xml") => |document, _| junit_xml(document),
        _ => return Err("expected a name that ends in .html, .sarif or .xml"),
    };
    Ok((path, form))
}
