//! Reads the claim in the JSON object that `verify` writes. Only what a replay needs has to be there.

use super::claim::Claim;
use crate::saved_file;
use anyhow::{Context, bail};
use beanproof_contract::{Input, Location, Property};
use beanproof_report::{InputEntry, VerdictName};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(expecting = "the object that `verify --json` prints")]
struct SavedResult {
    verdict: Option<VerdictName>,
    violation: Option<SavedViolation>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a property and inputs")]
struct SavedViolation {
    property: Property,
    inputs: Vec<InputEntry>,
    exception: Option<String>,
    location: Option<Location>,
}

pub fn parse(text: &str) -> anyhow::Result<Claim> {
    let saved = saved_file::parse_json(text)?;
    let SavedViolation { property, inputs, exception, location } = match saved {
        SavedResult { verdict: Some(verdict), .. } if verdict != VerdictName::Violation => {
            bail!("it holds no violation: its verdict is {}", verdict.name())
        }
        SavedResult { violation, .. } => violation.context("it holds no violation")?,
    };
    let input = |(entry, number)| Input::try_from(entry).with_context(|| format!("input {number}"));
    let inputs = inputs.into_iter().zip(1..).map(input);
    Ok(Claim { property, inputs: inputs.collect::<anyhow::Result<_>>()?, exception, location })
}
