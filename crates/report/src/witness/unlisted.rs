//! The inputs that neither format has a place for: those of the outside world, marks and stubs, and those of classes
//! without line numbers. They go into one JSON text, which other validators pass over.

use crate::InputEntry;
use anyhow::Context;
use beanproof_contract::{Input, Location};
use serde::{Deserialize, Serialize};

type Listed<'a> = Vec<(&'a Input, &'a Location)>;

#[derive(Serialize, Deserialize)]
struct Unlisted {
    /// Among all inputs, counted from 0.
    position: usize,
    #[serde(flatten)]
    input: InputEntry,
}

pub fn set_apart(inputs: &[Input]) -> serde_json::Result<(Listed<'_>, Option<String>)> {
    let (mut listed, mut unlisted) = (Vec::new(), Vec::new());
    for (position, input) in inputs.iter().enumerate() {
        match &input.location {
            Some(location) if location.line > 0 && input.source.is_none() => listed.push((input, location)),
            _ => unlisted.push(Unlisted { position, input: input.into() }),
        }
    }
    Ok((listed, (!unlisted.is_empty()).then(|| serde_json::to_string(&unlisted)).transpose()?))
}

pub fn put_back(listed: Vec<Input>, unlisted: Option<&str>) -> anyhow::Result<Vec<Input>> {
    let context = "its inputs from the outside world are malformed";
    let (mut inputs, mut listed) = (Vec::new(), listed.into_iter());
    for Unlisted { position, input } in serde_json::from_str::<Vec<_>>(unlisted.unwrap_or("[]")).context(context)? {
        inputs.extend(listed.by_ref().take(position.saturating_sub(inputs.len())));
        inputs.push(input.try_into().context(context)?);
    }
    inputs.extend(listed);
    Ok(inputs)
}
