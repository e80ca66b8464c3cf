//! YAML 2.3: a violation sequence with a `function_return` waypoint for each input, and then a `target`.

use super::{Draft, Outline, PRODUCER, Step, VERSION, constraint, source_line};
use anyhow::{Context, anyhow, ensure};
use beanproof_contract::Location;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const VIOLATION_SEQUENCE: &str = "violation_sequence";
const FUNCTION_RETURN: &str = "function_return";
const TARGET: &str = "target";
const FOLLOW: &str = "follow";
const ALIAS_ALLOWANCE: usize = 64 << 10;

#[derive(Serialize, Deserialize)]
struct Entry {
    entry_type: String,
    #[serde(default)]
    metadata: Metadata,
    #[serde(default)]
    content: Vec<Segment>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Metadata {
    #[serde(skip_deserializing)]
    format_version: &'static str,
    #[serde(skip_deserializing)]
    uuid: String,
    #[serde(skip_deserializing)]
    creation_time: String,
    producer: Producer,
    task: Task,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Producer {
    name: String,
    #[serde(skip_deserializing)]
    version: &'static str,
    /// Free text, which holds the unlisted inputs.
    #[serde(skip_serializing_if = "Option::is_none")]
    configuration: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Task {
    #[serde(skip_deserializing)]
    input_files: Vec<String>,
    #[serde(skip_deserializing)]
    input_file_hashes: BTreeMap<String, String>,
    specification: Option<String>,
    #[serde(skip_deserializing)]
    language: &'static str,
}

#[derive(Serialize, Deserialize)]
struct Segment {
    #[serde(default)]
    segment: Vec<Item>,
}

#[derive(Serialize, Deserialize)]
struct Item {
    waypoint: Waypoint,
}

#[derive(Serialize, Deserialize)]
struct Waypoint {
    #[serde(rename = "type")]
    kind: String,
    action: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    constraint: Option<Constraint>,
    location: Place,
}

#[derive(Serialize, Deserialize)]
struct Constraint {
    value: String,
    #[serde(skip_deserializing)]
    format: &'static str,
}

#[derive(Serialize, Deserialize)]
struct Place {
    file_name: String,
    /// It is 0 if it is not known.
    line: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
}

pub(super) fn write(draft: &Draft) -> anyhow::Result<String> {
    let segment = |kind: &str, constraint, location| Segment {
        segment: vec![Item { waypoint: Waypoint { kind: kind.into(), action: FOLLOW.into(), constraint, location } }],
    };
    let inputs = draft.listed.iter().map(|(input, location)| {
        let column = |line: &str| {
            let mut calls =
                source_line::calls(line).into_iter().filter(|call| call.type_name == input.value.type_name());
            Some(calls.nth(input.rank_on_line)?.column)
        };
        let constraint = Constraint { value: constraint::for_yaml(&input.value), format: "java_expression" };
        segment(FUNCTION_RETURN, Some(constraint), place(draft, location, column))
    });
    let input_files: Vec<_> = draft.files.iter().map(|(file, _)| file.clone()).collect();
    let nowhere = Location { file: input_files.first().cloned().unwrap_or_default(), line: 0 };
    let target = place(draft, draft.violation.location.as_ref().unwrap_or(&nowhere), source_line::assert_column);
    let metadata = Metadata {
        format_version: "2.3",
        uuid: uuid::Uuid::new_v4().to_string(),
        creation_time: draft.creation_time.clone(),
        producer: Producer { name: PRODUCER.into(), version: VERSION, configuration: draft.unlisted.clone() },
        task: Task {
            input_files,
            input_file_hashes: draft.files.iter().cloned().collect(),
            specification: Some(draft.violation.property.formula().into()),
            language: "Java",
        },
    };
    let content = inputs.chain([segment(TARGET, None, target)]).collect();
    let entries = vec![Entry { entry_type: VIOLATION_SEQUENCE.into(), metadata, content }];
    // A reader of YAML 1.1 would take a bare creation time for a timestamp.
    let options = serde_saphyr::ser_options! { quote_all: true, prefer_block_scalars: false };
    Ok(serde_saphyr::to_string_with_options(&entries, options)?)
}

fn place(draft: &Draft, location: &Location, column: impl FnOnce(&str) -> Option<usize>) -> Place {
    let source = draft.sources.find(&location.file);
    Place {
        file_name: source.map_or(location.file.clone(), |source| source.path.display().to_string()),
        line: location.line,
        column: source.and_then(|source| column(source.line(location.line)?)),
    }
}

pub(super) fn read(text: &str) -> anyhow::Result<Outline> {
    // The default budget would refuse a witness with some ten thousand inputs. This one grows with the text, so that
    // only nesting and what aliases expand to can exhaust it.
    let most = 2 * text.len() + ALIAS_ALLOWANCE;
    let budget = serde_saphyr::budget! { max_events: most, max_nodes: most, max_total_scalar_bytes: most };
    let options = serde_saphyr::options! { budget: budget, with_snippet: false };
    let entries: Vec<Entry> = serde_saphyr::from_str_with_options(text, options)
        .map_err(|cause| anyhow!("it is not a list of witness entries in YAML: {cause}"))?;
    let entry = entries.into_iter().find(|entry| entry.entry_type == VIOLATION_SEQUENCE);
    let Entry { metadata: Metadata { producer, task, .. }, content, .. } =
        entry.context("it has no violation_sequence")?;
    let (mut steps, mut target) = (Vec::new(), None);
    let waypoints = content.into_iter().flat_map(|segment| segment.segment).map(|item| item.waypoint);
    for Waypoint { kind, constraint, location, .. } in waypoints.filter(|waypoint| waypoint.action == FOLLOW) {
        let (column, location) = (location.column, Location { file: location.file_name, line: location.line });
        if kind == TARGET {
            target = Some(location);
        } else if kind == FUNCTION_RETURN {
            let constraint = constraint.with_context(|| format!("the waypoint at {location} has no constraint"))?.value;
            steps.push(Step { location: Some(location), column, function: None, constraint });
        }
    }
    ensure!(target.is_some(), "it has no target waypoint, so it may be cut off");
    Ok(Outline {
        specification: task.specification,
        steps,
        unlisted: producer.configuration.filter(|_| producer.name == PRODUCER),
        target: target.filter(|location| location.line > 0),
    })
}
