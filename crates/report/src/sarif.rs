//! The result of `check` as SARIF 2.1.0. A finding is a result; an `UNKNOWN` is a notification about the run.

use crate::overview::with_verdict;
use crate::sources::SourceIndex;
use crate::text::{abridge, headline, outside_input_lines, readable_call, reason_line};
use crate::{CheckDocument, FindingEntry, MethodEntry, Sources, VerdictName};
use beanproof_contract::Location;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ENCODED_IN_SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
/// The whole call is among the result's properties.
const SHOWN_CALL_CHARACTERS: usize = 1000;

/// Source files below the working directory are named relative to it.
pub fn sarif(document: &CheckDocument, sources: &Sources) -> String {
    let places = Places {
        sources: sources.index(),
        working_directory: Path::new(".").canonicalize().ok(),
        methods: document.methods.iter().map(|method| (method.method.as_str(), &method.location)).collect(),
    };
    let exceptions = BTreeSet::from_iter(document.findings.iter().map(|finding| finding.violation.exception.as_str()));
    let results = document.findings.iter().map(|finding| result(finding, &exceptions, &places));
    let missing = document
        .missing_classes
        .iter()
        .map(|class| json!({"level": "warning", "message": message(&format!("The class path lacks {class}."))}));
    let unknown = with_verdict(&document.methods, VerdictName::Unknown).map(|method| notification(method, &places));
    let log = json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "beanproof",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": Value::from_iter(exceptions.iter().copied().map(rule)),
            }},
            "invocations": [{
                "executionSuccessful": true,
                "toolConfigurationNotifications": Value::from_iter(missing),
                "toolExecutionNotifications": Value::from_iter(unknown),
            }],
            "results": Value::from_iter(results),
        }],
    });
    format!("{log:#}\n")
}

fn rule(exception: &str) -> Value {
    let name = exception.rsplit('.').next().unwrap_or(exception);
    let description = format!("A call of a checked method ends in {exception}, as confirmed on a real JVM.");
    json!({
        "id": exception,
        "name": name,
        "shortDescription": message(&format!("Uncaught {name}")),
        "fullDescription": message(&description),
        "help": message("Make the call in the message to see the failure. Then handle that input, or reject it."),
        "defaultConfiguration": {"level": "error"},
    })
}

fn result(finding: &FindingEntry, exceptions: &BTreeSet<&str>, places: &Places) -> Value {
    let violation = &finding.violation;
    let call = readable_call(violation);
    let mut lines = vec![headline(violation)];
    lines.extend(call.map(|call| format!("Call: {}", abridge(call, SHOWN_CALL_CHARACTERS))));
    lines.extend(outside_input_lines(violation).iter().map(|input| format!("Input: {input}")));
    // GitHub drops a result that has no location.
    let entry = || places.methods.get(finding.methods.first()?.as_str()).copied();
    let location = violation.location.as_ref().or_else(entry);
    let method = violation.frames.first().map(|frame| &frame.method).or(finding.methods.first());
    let mut result = json!({
        "ruleId": violation.exception,
        "ruleIndex": exceptions.range(..violation.exception.as_str()).count(),
        "level": "error",
        "message": message(&lines.join("\n")),
        "locations": Value::from_iter(location.map(|location| places.location(location, method))),
        "partialFingerprints": {"beanproof/v1": finding.fingerprint},
        "properties": {"property": violation.property, "methods": finding.methods, "call": violation.call},
    });
    if !violation.frames.is_empty() {
        let frames = violation.frames.iter();
        let frames = frames.map(|frame| json!({"location": places.location(&frame.location, Some(&frame.method))}));
        result["stacks"] = json!([{"frames": Value::from_iter(frames)}]);
    }
    if let Some(is_new) = finding.is_new {
        result["baselineState"] = json!(if is_new { "new" } else { "unchanged" });
    }
    result
}

fn notification(method: &MethodEntry, places: &Places) -> Value {
    let first = method.result.reasons.first();
    let mut lines = vec![format!("{} was neither proved nor refuted.", method.method)];
    lines.extend(method.result.reasons.iter().map(|entry| format!("Reason: {}", reason_line(entry))));
    lines.extend(first.map(|entry| format!("Help: {}", entry.advice)));
    json!({
        "level": "warning",
        "descriptor": {"id": first.map_or("unknown".into(), |entry| entry.reason.code.name())},
        "message": message(&lines.join("\n")),
        "locations": [places.location(&method.location, Some(&method.method))],
    })
}

/// Even in plain text, SARIF reads `{0}` as a placeholder and `[text](target)` as a link.
fn message(text: &str) -> Value {
    let mut text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    }
    json!({"text": text})
}

struct Places<'a> {
    sources: SourceIndex<'a>,
    working_directory: Option<PathBuf>,
    methods: HashMap<&'a str, &'a Location>,
}

impl Places<'_> {
    fn location(&self, location: &Location, method: Option<&String>) -> Value {
        let mut physical = json!({"artifactLocation": {"uri": self.uri(&location.file)}});
        if location.line > 0 {
            physical["region"] = json!({"startLine": location.line});
        }
        let logical = method.map(|method| json!({"fullyQualifiedName": method, "kind": "function"}));
        json!({"physicalLocation": physical, "logicalLocations": Value::from_iter(logical)})
    }

    fn uri(&self, implied: &str) -> String {
        let Some(path) = self.sources.find(implied).and_then(|file| file.path.canonicalize().ok()) else {
            return encoded(Path::new(implied));
        };
        match self.working_directory.as_ref().and_then(|directory| path.strip_prefix(directory).ok()) {
            Some(relative) => encoded(relative),
            None => format!("file:///{}", encoded(&path)),
        }
    }
}

/// The names along the path, as a relative URI reference.
fn encoded(path: &Path) -> String {
    let names = path.components().filter(|component| matches!(component, Component::Normal(_)));
    let segments =
        names.map(|name| percent_encode(name.as_os_str().as_encoded_bytes(), ENCODED_IN_SEGMENT).to_string());
    segments.collect::<Vec<_>>().join("/")
}
