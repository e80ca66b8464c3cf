//! What the command and its workers tell each other, as one line of JSON each.

use beanproof_calls::{Branch, Call, Catalog, Entry};
use beanproof_classes::{ClassPath, Jdk, Name};
use beanproof_contract::{Location, Reason, Report};
use beanproof_explore::{Example, Settings};
use beanproof_report::{Count, Document, MethodEntry, ViolationEntry};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, BufRead, Write};

/// The first message to a worker.
#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    java_home: OsString,
    class_path: Vec<OsString>,
    pub stubs: Vec<String>,
    pub classes: Vec<Name>,
    pub settings: Settings,
    /// Of one worker and its children.
    pub memory_limit: u64,
}

/// A method to check.
#[derive(Serialize, Deserialize)]
pub struct Task {
    pub class: Name,
    pub method: usize,
    pub id: String,
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub result: Document,
    /// The most telling first.
    pub findings: Vec<(ViolationEntry, Call)>,
    pub examples: Vec<Example>,
    pub branches: BTreeSet<Branch>,
    pub lines: BTreeSet<Location>,
    /// Of the method itself.
    pub unreachable_lines: BTreeSet<u32>,
    pub missing_classes: BTreeSet<Name>,
    /// Whether the worker ends after this answer.
    pub is_last: bool,
}

impl Setup {
    pub fn new(catalog: &Catalog, settings: Settings, memory_limit: u64) -> Self {
        let class_path = &catalog.class_path;
        Self {
            java_home: class_path.jdk().home().into(),
            class_path: class_path.entries().iter().map(OsString::from).collect(),
            stubs: class_path.stubs().iter().map(ToString::to_string).collect(),
            classes: catalog.inputs.iter().map(|class| class.name().clone()).collect(),
            settings,
            memory_limit,
        }
    }

    /// With no marks or stubs at work.
    pub fn open_class_path(&self) -> anyhow::Result<ClassPath> {
        let jdk = Jdk::locate(Some(self.java_home.as_ref()))?;
        Ok(ClassPath::new(jdk, self.class_path.iter().map(Into::into).collect())?)
    }
}

impl From<&Entry> for Task {
    fn from(method: &Entry) -> Self {
        Self { class: method.class.name().clone(), method: method.index, id: method.id() }
    }
}

impl Outcome {
    /// With nothing discovered.
    pub fn new(report: &Report) -> Self {
        let (findings, examples, branches, lines, unreachable_lines, missing_classes) = Default::default();
        let result = Document::of_method(report);
        Self { result, findings, examples, branches, lines, unreachable_lines, missing_classes, is_last: false }
    }

    /// Takes back a `SAFE`.
    pub fn overrule(&mut self, reason: Reason) {
        let Document { assumptions, mut stats, .. } = self.result.clone();
        stats.execution_errors.push(reason.clone());
        self.result = Document::of_method(&Report { assumptions, stats, ..Report::unknown(reason) });
        self.unreachable_lines.clear();
    }

    fn entry(&self, method: &Entry) -> MethodEntry {
        let findings = self.findings.iter().map(|(violation, _)| violation.clone()).collect();
        let location = method.location_of(0);
        MethodEntry { method: method.id(), location, result: self.result.clone(), findings, branches: Count::default() }
    }
}

/// Their branches are yet to be counted.
pub fn entries(methods: &[Entry], outcomes: &[Outcome]) -> impl Iterator<Item = MethodEntry> {
    methods.iter().zip(outcomes).map(|(method, outcome)| outcome.entry(method))
}

pub fn send(channel: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    channel.write_all((serde_json::to_string(message)? + "\n").as_bytes())?;
    channel.flush()
}

pub fn receive<T: DeserializeOwned>(channel: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    channel.read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}
