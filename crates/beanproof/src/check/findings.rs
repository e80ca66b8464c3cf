//! Puts the failures of all methods together, each distinct one once.

use super::messages::{Outcome, entries};
use beanproof_calls::{Call, Entry};
use beanproof_classes::Type;
use beanproof_contract::{Property, Violation};
use beanproof_report::{FindingEntry, InputEntry, MethodEntry, ViolationEntry};
use std::collections::BTreeMap;

/// What the JVM itself throws at a slip. Any other exception comes from a library, which may be passing on a refusal.
const SLIPS: [&str; 6] =
    ["IndexOutOfBounds", "NegativeArraySize", "Arithmetic", "ClassCast", "ArrayStore", "NullPointer"];

pub struct Finding {
    pub entry: FindingEntry,
    /// The position of the method whose call this is.
    pub method: usize,
    pub call: Call,
}

/// The lower, the more a finding tells.
pub fn rank(violation: &Violation) -> usize {
    let slip = SLIPS.iter().position(|slip| violation.exception.contains(slip));
    if violation.property == Property::ValidAssert { 0 } else { 1 + slip.unwrap_or(SLIPS.len()) }
}

/// Its inputs are the arguments, and then those that the call asked for.
pub fn entry(violation: &Violation, call: &Call) -> ViolationEntry {
    let mut entry = ViolationEntry::from(violation);
    let arguments = call.target.member.argument_types().into_iter().enumerate().map(|(index, declared)| InputEntry {
        name: Some(call.names[index].clone()),
        type_name: Type::from(&declared).to_string(),
        java: call.argument_java(index),
        location: None,
        source: None,
    });
    entry.inputs.splice(..0, arguments);
    ViolationEntry { call: Some(call.java()), short_call: Some(call.short_java()), ..entry }
}

/// Each comes with the position of its method, and its position among that method's findings.
pub fn distinct(methods: &[MethodEntry]) -> Vec<(FindingEntry, usize, usize)> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (method, entry) in methods.iter().enumerate() {
        for (position, violation) in entry.findings.iter().enumerate() {
            let thrower = violation.frames.first().map_or(&entry.method, |frame| &frame.method);
            let fingerprint = format!("{} in {thrower}", violation.exception);
            groups.entry((&violation.location, fingerprint)).or_default().push((method, violation, position));
        }
    }
    let findings = groups.into_iter().map(|((_, fingerprint), mut ways)| {
        // The most direct call explains it best.
        ways.sort_by_key(|(_, violation, _)| (violation.frames.len(), violation.short_call.as_ref().map(String::len)));
        let (method, violation, position) = ways[0];
        let methods = ways.iter().map(|(method, ..)| methods[*method].method.clone()).collect();
        (FindingEntry { fingerprint, methods, violation: violation.clone(), is_new: None }, method, position)
    });
    findings.collect()
}

pub fn with_calls(methods: &[Entry], outcomes: &[Outcome]) -> Vec<Finding> {
    let entries: Vec<_> = entries(methods, outcomes).collect();
    let call = |method: usize, position: usize| outcomes[method].findings[position].1.clone();
    let findings = distinct(&entries).into_iter();
    findings.map(|(entry, method, position)| Finding { entry, method, call: call(method, position) }).collect()
}
