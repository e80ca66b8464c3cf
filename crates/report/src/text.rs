//! The plain words that all reports share. Long lists and values are abridged here, and never in the JSON.

use crate::{Count, InputEntry, ReasonEntry, ViolationEntry};
use beanproof_contract::StackFrame;
use std::fmt::Display;

pub const SHOWN_CHARACTERS: usize = 200;
const SHOWN_LINES: usize = 20;
/// A longer value does not widen the column for all the others.
const VALUE_COLUMN: usize = 40;

/// The start of a long text, and its length.
pub fn abridge(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((cut, _)) => format!("{}... ({} characters)", &text[..cut], text.chars().count()),
        None => text.to_owned(),
    }
}

/// Keeps the start and the end of a long list.
pub fn abridge_lines(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > SHOWN_LINES + 1 {
        let gap = SHOWN_LINES / 2..lines.len() - SHOWN_LINES / 2;
        let note = omission(gap.len());
        lines.splice(gap, [note]);
    }
    lines
}

/// Takes the place of the lines that are left out.
pub fn omission(lines: usize) -> String {
    format!("... {lines} more, which --json lists")
}

/// Writes as Java escapes the characters that steer a terminal, reorder the text around them, or that XML forbids.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\t' => shown.push(character),
            '\0'..='\u{1f}'
            | '\u{7f}'..='\u{9f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}'
            | '\u{fffe}'
            | '\u{ffff}' => shown += &format!("\\u{:04x}", u32::from(character)),
            _ => shown.push(character),
        }
    }
    shown
}

/// "1 path" or "2 paths".
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let plural = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// Rounded down, so that 100% means all. `None` if there is nothing to cover.
pub fn percentage(count: Count) -> Option<String> {
    let thousandths = (u128::from(count.covered) * 1000).checked_div(count.total.into())?;
    Some(format!("{}.{}%", thousandths / 10, thousandths % 10))
}

/// The exception and its message, as a JVM prints them.
pub fn headline(violation: &ViolationEntry) -> String {
    match &violation.message {
        Some(message) => format!("{}: {}", violation.exception, abridge(message, SHOWN_CHARACTERS)),
        None => violation.exception.clone(),
    }
}

pub fn readable_call(violation: &ViolationEntry) -> Option<&String> {
    violation.short_call.as_ref().or(violation.call.as_ref())
}

pub fn reason_line(entry: &ReasonEntry) -> String {
    let place = entry.reason.location.as_ref().map(|location| format!(" (at {location})")).unwrap_or_default();
    format!("{}{place}", abridge(entry.reason.message.trim_end(), SHOWN_CHARACTERS))
}

pub fn input_lines<'a>(inputs: impl IntoIterator<Item = &'a InputEntry>) -> Vec<String> {
    let value = |input: &InputEntry| format!("{} {}", input.type_name, abridge(&input.java, SHOWN_CHARACTERS));
    let values: Vec<_> = inputs.into_iter().map(|input| (value(input), input)).collect();
    let width = values.iter().map(|(value, _)| value.len()).filter(|&width| width <= VALUE_COLUMN).max().unwrap_or(0);
    let lines = values.into_iter().map(|(value, input)| {
        let line = input.location.as_ref().map_or(value.clone(), |call| format!("{value:width$}  at {call}"));
        input.source.iter().fold(line, |line, source| format!("{line}  ({})", abridge(source, SHOWN_CHARACTERS)))
    });
    abridge_lines(lines.collect())
}

/// The inputs that the call does not show: those from stubs and from the outside world.
pub fn outside_input_lines(violation: &ViolationEntry) -> Vec<String> {
    input_lines(violation.inputs.iter().filter(|input| input.name.is_none()))
}

pub fn frame_lines(frames: &[StackFrame]) -> Vec<String> {
    abridge_lines(frames.iter().map(|frame| format!("{}({})", frame.method, frame.location)).collect())
}
