//! The JSON object of one run. Scripts depend on its names: add to them, never change them.

use crate::advice::{advice, advice_for_method};
use crate::text::abridge;
use anyhow::Context;
use beanproof_contract::{Input, Location, Proof, Property, Reason, Report, StackFrame, Stats, Verdict, Violation};
use beanproof_lang::JavaValue;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Document {
    pub verdict: VerdictName,
    pub violation: Option<ViolationEntry>,
    pub proof: Option<Proof>,
    #[serde(default)]
    pub unreached_assertions: Vec<Location>,
    pub reasons: Vec<ReasonEntry>,
    pub assumptions: Vec<String>,
    pub stats: Stats,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum VerdictName {
    Safe,
    Violation,
    Unknown,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ViolationEntry {
    pub property: Property,
    pub exception: String,
    pub message: Option<String>,
    pub location: Option<Location>,
    pub inputs: Vec<InputEntry>,
    pub frames: Vec<StackFrame>,
    /// For `check`: Java statements that make the failing call, on one line and with qualified names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
    /// The same with simple names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub short_call: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InputEntry {
    /// For an argument of a checked method: the parameter's name, or `this`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub type_name: String,
    /// A Java expression for the exact value.
    pub java: String,
    pub location: Option<Location>,
    /// What of the outside world the value stands for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReasonEntry {
    #[serde(flatten)]
    pub reason: Reason,
    pub advice: String,
}

impl VerdictName {
    pub fn name(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Violation => "violation",
            Self::Unknown => "unknown",
        }
    }
}

impl Document {
    /// For one method of a `check`.
    pub fn of_method(report: &Report) -> Self {
        let mut document = Self::from(report);
        document.reasons.iter_mut().for_each(|entry| entry.advice = advice_for_method(entry.reason.code).into());
        document
    }
}

impl From<&Report> for Document {
    fn from(report: &Report) -> Self {
        let (verdict, violation, reasons) = match &report.verdict {
            Verdict::Safe(_) => (VerdictName::Safe, None, &[][..]),
            Verdict::Violation(violation) => (VerdictName::Violation, Some(violation.into()), &[][..]),
            Verdict::Unknown(reasons) => (VerdictName::Unknown, None, &reasons[..]),
        };
        let safety = if let Verdict::Safe(safety) = &report.verdict { Some(safety) } else { None };
        let advised = |reason: &Reason| ReasonEntry { reason: reason.clone(), advice: advice(reason.code).into() };
        Self {
            verdict,
            violation,
            proof: safety.map(|safety| safety.proof.clone()),
            unreached_assertions: safety.map(|safety| safety.unreached_assertions.clone()).unwrap_or_default(),
            reasons: reasons.iter().map(advised).collect(),
            assumptions: report.assumptions.clone(),
            stats: report.stats.clone(),
        }
    }
}

impl From<&Violation> for ViolationEntry {
    fn from(violation: &Violation) -> Self {
        Self {
            property: violation.property,
            exception: violation.exception.clone(),
            message: violation.message.clone(),
            location: violation.location.clone(),
            inputs: violation.inputs.iter().map(InputEntry::from).collect(),
            frames: violation.frames.clone(),
            call: None,
            short_call: None,
        }
    }
}

impl From<&Input> for InputEntry {
    fn from(input: &Input) -> Self {
        Self {
            name: None,
            type_name: input.value.type_name().into(),
            java: input.value.java_expression(),
            location: input.location.clone(),
            source: input.source.clone(),
        }
    }
}

impl TryFrom<InputEntry> for Input {
    type Error = anyhow::Error;

    fn try_from(InputEntry { type_name, java, location, source, .. }: InputEntry) -> anyhow::Result<Self> {
        let value = JavaValue::parse(&type_name, &java).with_context(|| {
            let [java, type_name] = [&java, &type_name].map(|text| abridge(text, 60));
            format!("`{java}` is not a value of an input type `{type_name}`")
        })?;
        Ok(Self { value, location, rank_on_line: 0, source })
    }
}
