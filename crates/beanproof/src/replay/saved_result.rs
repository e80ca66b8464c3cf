//! Reads the claim in the JSON object that `verify` writes. Only what a replay needs has to be there.

use super::claim::Claim;
use anyhow::{Context, anyhow, bail};
use beanproof_contract::{Input, Location, Property};
use beanproof_lang::JavaValue;
use beanproof_report::{InputEntry, VerdictName, abridge};
use serde::Deserialize;

const SHOWN_CHARACTERS: usize = 60;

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

pub fn parse(bytes: &[u8]) -> anyhow::Result<Claim> {
    let saved = serde_json::from_slice(bytes).map_err(|error| match error {
        _ if bytes.trim_ascii().is_empty() => anyhow!("it is empty"),
        _ if error.is_eof() => anyhow!("it is cut off: {error}"),
        _ if error.is_syntax() => anyhow!("it is not JSON: {error}"),
        _ => error.into(),
    })?;
    let SavedViolation { property, inputs, exception, location } = match saved {
        SavedResult { verdict: Some(verdict), .. } if verdict != VerdictName::Violation => {
            bail!("it holds no violation: its verdict is {}", verdict.name())
        }
        SavedResult { violation, .. } => violation.context("it holds no violation")?,
    };
    let inputs = inputs.into_iter().zip(1..).map(|(entry, number)| input(entry, number));
    Ok(Claim { property, inputs: inputs.collect::<anyhow::Result<_>>()?, exception, location })
}

fn input(InputEntry { type_name, java, location, source, .. }: InputEntry, number: usize) -> anyhow::Result<Input> {
    let value = JavaValue::parse(&type_name, &java).with_context(|| {
        let [java, type_name] = [&java, &type_name].map(|text| abridge(text, SHOWN_CHARACTERS));
        format!("input {number}: `{java}` is not a value of an input type `{type_name}`")
    })?;
    Ok(Input { value, location, source })
}
