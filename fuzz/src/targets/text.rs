//! Witnesses, tasks, and what the solver and the replay JVM send.

// These readers are private to their crates.
#[path = "../../../crates/solve/src/smt/horn/lemma.rs"]
mod lemma;
#[allow(dead_code)]
#[path = "../../../crates/beanproof/src/task.rs"]
mod task;
#[allow(dead_code)]
#[path = "../../../crates/replay/src/wire.rs"]
mod wire;

use super::Scratch;
use beanproof_contract::{Input, Property};
use beanproof_lang::{JavaValue, Primitive};
use beanproof_report::{InputEntry, Sources, WitnessFormat, abridge};
use beanproof_term::Term;

pub fn graphml(input: &[u8]) -> Option<()> {
    witness(WitnessFormat::Graphml, input)
}

pub fn yaml(input: &[u8]) -> Option<()> {
    witness(WitnessFormat::Yaml, input)
}

/// The witness is its own source file too, so that the lines that it names are fuzzed with it.
fn witness(format: WitnessFormat, input: &[u8]) -> Option<()> {
    let (text, scratch) = (str::from_utf8(input).ok()?, Scratch::new());
    format.read(text, &Sources(vec![scratch.write("Main.java", input)?])).ok().map(drop)
}

/// The inputs of a saved result.
pub fn result(input: &[u8]) -> Option<()> {
    let entries: Vec<InputEntry> = serde_json::from_slice(input).ok()?;
    entries.into_iter().try_for_each(|entry| Input::try_from(entry).ok().map(drop))
}

/// A type, a space and an expression. What is read must be written in a form that reads back the same.
pub fn value(input: &[u8]) -> Option<()> {
    let (type_name, expression) = str::from_utf8(input).ok()?.split_once(' ')?;
    let written = JavaValue::parse(type_name, expression)?.java_expression();
    assert_eq!(JavaValue::parse(type_name, &written).map(|value| value.java_expression()), Some(written));
    Some(())
}

/// A task file, or a property file.
pub fn task(input: &[u8]) -> Option<()> {
    let (formula, scratch) = (String::from_utf8_lossy(input), Scratch::new());
    _ = (Property::of_formula(&formula), abridge(&formula, 200));
    task::Task::<bool>::read(&scratch.write("task.yml", input)?).ok().map(drop)
}

/// A model of Horn clauses.
pub fn solver(input: &[u8]) -> Option<()> {
    let parameters = vec![Term::variable(0, Primitive::Int), Term::variable(1, Primitive::Long)];
    lemma::read_model(str::from_utf8(input).ok()?, &[parameters]).map(drop)
}

/// Frames from the replay JVM.
pub fn wire(input: &[u8]) -> Option<()> {
    let mut received = input.to_vec();
    while let Some(mut message) = wire::Incoming::split_off(&mut received) {
        _ = (message.tag(), message.optional_text(), message.list(|frame| frame.text().and(frame.long())));
    }
    received.is_empty().then_some(())
}
