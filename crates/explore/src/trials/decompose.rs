//! Explains a text that a comparison wanted as the work of several inputs at once.

use super::number_text;
use beanproof_lang::{JavaValue, Primitive};
use beanproof_term::Const;
use fastrand::Rng;
use std::ops::Range;

/// Takes `wanted` to be one input put into another, at an index that a third may give.
pub fn as_insertion(inputs: &mut [JavaValue], wanted: &[u16], radix: u32, rng: &mut Rng) -> Option<()> {
    let whole = pick(inputs, rng, |_, primitive| primitive.is_none())?;
    let part = pick(inputs, rng, |at, _| at != whole)?;
    let span = span_of(inputs[part].primitive(), wanted, rng)?;
    inputs[part] = match inputs[part].primitive() {
        Some(primitive) => number_text::parse(&wanted[span.clone()], primitive, radix, rng)?.to_value(primitive),
        None => JavaValue::String(wanted[span.clone()].to_vec()),
    };
    inputs[whole] = JavaValue::String([&wanted[..span.start], &wanted[span.end..]].concat());
    if let Some(index) = pick(inputs, rng, |at, primitive| at != part && primitive == Some(Primitive::Int)) {
        inputs[index] = JavaValue::Int(span.start as i32);
    }
    Some(())
}

/// Takes `wanted` to be an array whose elements are inputs in a row, after an input that gives its length.
pub fn as_elements(inputs: &mut Vec<JavaValue>, wanted: &[u16], rng: &mut Rng) -> Option<()> {
    let length = pick(inputs, rng, |_, primitive| primitive == Some(Primitive::Int))?;
    let element = inputs.get(length + 1)?.primitive()?;
    let JavaValue::Int(old) = std::mem::replace(&mut inputs[length], JavaValue::Int(wanted.len() as i32)) else {
        return None;
    };
    let end = inputs.len().min(length + 1 + usize::try_from(old).ok()?);
    inputs.splice(length + 1..end, wanted.iter().map(|&unit| Const::Int(unit.into()).to_value(element)));
    Some(())
}

/// Takes `wanted` to be one input, which the others leave as it is or only cut into lines.
pub fn as_one_input(inputs: &mut [JavaValue], wanted: &[u16], rng: &mut Rng) -> Option<()> {
    let whole = pick(inputs, rng, |_, primitive| primitive.is_none())?;
    neutralise(inputs, wanted.len() as i32, rng);
    inputs[whole] = JavaValue::String(wanted.to_vec());
    Some(())
}

/// Gives each input a value that often lets another one through unchanged, such as the `length` of that one.
pub fn neutralise(inputs: &mut [JavaValue], length: i32, rng: &mut Rng) {
    for input in inputs {
        *input = match input.primitive() {
            Some(primitive) => Const::Int([0, 0, 1, -1, length][rng.usize(..5)]).to_value(primitive),
            None => JavaValue::String(if rng.bool() { Vec::new() } else { vec![b'\n'.into()] }),
        };
    }
}

fn pick(inputs: &[JavaValue], rng: &mut Rng, suits: impl Fn(usize, Option<Primitive>) -> bool) -> Option<usize> {
    rng.choice((0..inputs.len()).filter(|&at| suits(at, inputs[at].primitive())).collect::<Vec<_>>())
}

/// A part of `text` that a value of this type may have been written as.
fn span_of(primitive: Option<Primitive>, text: &[u16], rng: &mut Rng) -> Option<Range<usize>> {
    let words: &[&str] = match primitive {
        None => {
            let start = rng.usize(..=text.len());
            return Some(start..if rng.bool() { text.len() } else { rng.usize(start..=text.len()) });
        }
        Some(Primitive::Char) => return rng.choice(0..text.len()).map(|at| at..at + 1),
        Some(Primitive::Boolean) => &["true", "false"],
        Some(Primitive::Float | Primitive::Double) => &[".", "NaN", "Infinity", "-Infinity"],
        Some(_) => &["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"],
    };
    let word_at = |at: usize| {
        let word = words.iter().find(|word| text[at..].iter().copied().take(word.len()).eq(word.encode_utf16()))?;
        Some(at..at + word.len())
    };
    let mut span = rng.choice((0..text.len()).filter_map(word_at).collect::<Vec<_>>())?;
    if span.len() == 1 {
        let is_in = |at: usize, units: &[u8]| {
            text.get(at).is_some_and(|&unit| units.iter().any(|&known| unit == u16::from(known)))
        };
        let mut goes_on = || rng.u8(..12) > 0;
        while span.start > 0 && is_in(span.start - 1, b"0123456789") && goes_on() {
            span.start -= 1;
        }
        while is_in(span.end, if words[0] == "." { b"0123456789E-" } else { b"0123456789" }) && goes_on() {
            span.end += 1;
        }
    }
    Some(span)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn string(text: &str) -> JavaValue {
        JavaValue::String(text.encode_utf16().collect())
    }

    #[test]
    fn finds_a_number_inside_a_text() {
        let wanted: Vec<u16> = "ab1.25E-7cd".encode_utf16().collect();
        assert!((0..100).any(|seed| {
            let mut inputs = [string(""), JavaValue::Int(0), JavaValue::Double(0.0)];
            as_insertion(&mut inputs, &wanted, 10, &mut Rng::with_seed(seed));
            inputs == [string("abcd"), JavaValue::Int(2), JavaValue::Double(1.25e-7)]
        }));
    }

    #[test]
    fn replaces_the_elements_after_a_length() {
        let mut inputs = vec![JavaValue::Int(1), JavaValue::Byte(0), string("kept")];
        as_elements(&mut inputs, &[7, 0xFFFF], &mut Rng::with_seed(0));
        assert_eq!(inputs, [JavaValue::Int(2), JavaValue::Byte(7), JavaValue::Byte(-1), string("kept")]);
    }
}
