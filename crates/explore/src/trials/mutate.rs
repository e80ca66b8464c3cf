//! Makes inputs up, and changes them: at random, or towards what a comparison wanted.

use super::{decompose, number_text};
use beanproof_lang::{JavaValue, Primitive};
use beanproof_term::{Const, Sort};
use beanproof_vm::Operands;
use fastrand::Rng;
use std::rc::Rc;

/// More inputs than this are taken to feed a loop.
const SHORTEST_STREAM: usize = 200;
const MOST_TOKENS: usize = 256;
const LONGEST_STRING: usize = 4_096;
const FLOAT_EDGES: [f64; 10] =
    [0.0, 1.0, 0.5, f64::NAN, f64::INFINITY, f64::MAX, f64::MIN_POSITIVE, 5e-324, f32::MAX as f64, 1e-45];
/// Ends of the encodings' ranges, spaces and line ends, and letters whose case mapping is unusual.
const UNIT_EDGES: [u16; 16] =
    [0, 9, 10, 13, 32, 0x7F, 0x80, 0xB5, 0xDF, 0xFF, 0x100, 0x130, 0x3A3, 0xD800, 0xDC00, 0xFFFF];

/// The numbers and strings that the program has compared.
#[derive(Clone, Default)]
struct Tokens {
    numbers: Vec<Const>,
    texts: Vec<Vec<u16>>,
}

#[derive(Default)]
pub struct Mutator {
    tokens: Rc<Tokens>,
}

fn add_token<T: PartialEq + Clone>(tokens: &mut Vec<T>, token: &T, room: usize) {
    if tokens.len() < room && !tokens.contains(token) {
        tokens.push(token.clone());
    }
}

impl Mutator {
    pub fn remember(&mut self, operands: &Operands, in_program: bool) {
        let tokens = Rc::make_mut(&mut self.tokens);
        // The JDK compares so many numbers that they must not crowd out the program's.
        let room = if in_program { MOST_TOKENS } else { MOST_TOKENS / 8 };
        match operands {
            Operands::Numbers(left, right) => {
                [right, left].into_iter().for_each(|number| add_token(&mut tokens.numbers, number, room))
            }
            Operands::Texts(left, right) => {
                [right, left].into_iter().for_each(|text| add_token(&mut tokens.texts, text, MOST_TOKENS))
            }
        }
    }

    /// Makes up the inputs of one trial. Some trials repeat their values, as it takes to drive a loop far in one direction.
    pub fn inventor(
        &self,
        rng: &mut Rng,
    ) -> impl FnMut(Option<Primitive>, &[JavaValue]) -> Option<JavaValue> + 'static {
        let (tokens, repetition, mut rng) = (self.tokens.clone(), [0.0, 0.0, 0.9, 1.0][rng.usize(..4)], rng.fork());
        move |wanted, earlier| {
            let last = earlier.iter().rev().take(8).find(|value| value.primitive() == wanted);
            Some(last.filter(|_| rng.f64() < repetition).cloned().unwrap_or_else(|| tokens.invent(wanted, &mut rng)))
        }
    }

    /// A few random changes.
    pub fn havoc(&self, inputs: &[JavaValue], rng: &mut Rng) -> Vec<JavaValue> {
        let mut inputs = inputs.to_vec();
        for _ in 0..1 << rng.u32(..3).saturating_sub(rng.u32(..2)) {
            let Some(at) = rng.choice(0..inputs.len()) else { break };
            let (other, primitive) = (inputs[rng.usize(..inputs.len())].clone(), inputs[at].primitive());
            let (is_long, inputs_are_a_stream) = (inputs.len() > 8, inputs.len() > SHORTEST_STREAM);
            match (rng.u8(..12), &mut inputs[at]) {
                (0, _) if other.primitive() == primitive => inputs[at] = other,
                (1, _) if is_long => inputs.truncate(at + 1),
                (2..6, _) if inputs_are_a_stream => self.repeat_turn(&mut inputs, at >> rng.u32(..12), rng),
                (2..10, JavaValue::String(units)) => self.tokens.edit(units, rng),
                (2..6, _) => inputs = Axis::at(&inputs, at, rng).and_then(|axis| axis.moved(&inputs)).unwrap_or(inputs),
                _ => inputs[at] = self.tokens.invent(primitive, rng),
            }
        }
        inputs
    }

    /// Takes a few inputs as those of one turn of a loop, and gives them to all the later turns.
    fn repeat_turn(&self, inputs: &mut [JavaValue], start: usize, rng: &mut Rng) {
        let period = [1, 1, 2, 2, 3, 4][rng.usize(..6)];
        if let Some(input) = inputs.get_mut(start + rng.usize(..period)).filter(|_| rng.bool()) {
            *input = self.tokens.invent(input.primitive(), rng);
        }
        (start + period..inputs.len()).for_each(|at| inputs[at] = inputs[at - period].clone());
    }

    /// Writes one operand of a comparison into an input, preferably into one that the other operand came from.
    pub fn transfer(&self, inputs: &[JavaValue], operands: &Operands, rng: &mut Rng) -> Vec<JavaValue> {
        let mut changed = inputs.to_vec();
        let mut at = rng.usize(..inputs.len());
        let radix = radix(inputs, rng);
        match operands {
            Operands::Numbers(left, right) => {
                let (found, wanted) = if rng.u8(..4) > 0 { (*left, *right) } else { (*right, *left) };
                // `equals` and `compare` on floats look at their bits.
                let (found, wanted) =
                    if rng.u8(..6) == 0 { (as_float(found), as_float(wanted)) } else { (found, wanted) };
                let holds_found =
                    |at: &usize| Const::of_value(&inputs[*at]).is_some_and(|value| value.to_f64() == found.to_f64());
                at = rng
                    .choice((0..inputs.len()).filter(holds_found).collect::<Vec<_>>())
                    .filter(|_| rng.u8(..4) > 0)
                    .unwrap_or(at);
                if let Some(primitive) = inputs[at].primitive().filter(|_| rng.u8(..8) == 0) {
                    decompose::neutralise(&mut changed, 0, rng);
                    changed[at] = wanted.to_value(primitive);
                    return changed;
                }
                let wanted = neighbour(wanted, [0, 0, 1, -1][rng.usize(..4)]);
                match (&mut changed[at], inputs[at].primitive()) {
                    (JavaValue::String(units), _) => transfer_number(units, found, wanted, radix, rng),
                    (value, Some(primitive)) => *value = shifted(value, found, wanted, rng).to_value(primitive),
                    (_, None) => {}
                }
            }
            Operands::Texts(left, right) => {
                let (found, wanted) = if rng.u8(..4) > 0 { (left, right) } else { (right, left) };
                let explained = match rng.u8(..8) {
                    0 | 1 => decompose::as_insertion(&mut changed, wanted, radix, rng),
                    2 => decompose::as_elements(&mut changed, wanted, rng),
                    3 => decompose::as_one_input(&mut changed, wanted, rng),
                    _ => None,
                };
                if explained.is_some() {
                    return changed;
                }
                match (&mut changed[at], inputs[at].primitive()) {
                    (JavaValue::String(units), _) => transfer_text(units, found, wanted, rng),
                    (_, Some(primitive)) => {
                        if let Some(number) = number_text::parse(wanted, primitive, radix, rng) {
                            changed[at] = number.to_value(primitive);
                        }
                    }
                    (_, None) => {}
                }
            }
        }
        changed
    }
}

/// A usual radix, or one that an input may be.
fn radix(inputs: &[JavaValue], rng: &mut Rng) -> u32 {
    match rng.choice(inputs) {
        Some(&JavaValue::Int(radix @ 2..=36)) => radix as u32,
        _ => [10, 10, 10, 16, 16, 2, 8, 36][rng.usize(..8)],
    }
}

fn as_float(bits: Const) -> Const {
    match bits.sort() {
        Sort::Int => Const::from_bits(Sort::Float, bits.bits()),
        Sort::Long => Const::from_bits(Sort::Double, bits.bits()),
        _ => bits,
    }
}

/// The number `steps` representable values away.
fn neighbour(number: Const, steps: i64) -> Const {
    Const::from_bits(number.sort(), number.bits().wrapping_add(steps))
}

/// `wanted` itself, or `value` moved as far as `found` is from `wanted`, which suits `value + c` and `c - value`.
fn shifted(value: &JavaValue, found: Const, wanted: Const, rng: &mut Rng) -> Const {
    let sign = if rng.u8(..3) > 0 { 1 } else { -1 };
    match Const::of_value(value).filter(|_| rng.bool()) {
        Some(old) if old.sort().is_floating() || found.sort().is_floating() => {
            Const::Double(old.to_f64() + (wanted.to_f64() - found.to_f64()) * sign as f64)
        }
        Some(old) => Const::Long(old.bits().wrapping_add(wanted.bits().wrapping_sub(found.bits()).wrapping_mul(sign))),
        None => wanted,
    }
}

/// Takes the number as a character, a length, an index, or what the whole string says.
fn transfer_number(units: &mut Vec<u16>, found: Const, wanted: Const, radix: u32, rng: &mut Rng) {
    let gap = wanted.bits().wrapping_sub(found.bits());
    let places: Vec<usize> = (0..units.len()).filter(|&at| i64::from(units[at]) == found.bits()).collect();
    match rng.u8(..6) {
        _ if wanted.sort().is_floating() => *units = number_text::write(wanted, radix),
        0..3 if let Some(at) = rng.choice(places) => units[at] = wanted.bits() as u16,
        0 | 1 if let Some(at) = rng.choice(0..units.len()) => units[at] = units[at].wrapping_add(gap as u16),
        0..5 if gap.unsigned_abs() < LONGEST_STRING as u64 => {
            let (gap, at) = (if rng.u8(..4) > 0 { gap } else { -gap }, if rng.bool() { 0 } else { units.len() });
            if gap > 0 {
                units.splice(at..at, std::iter::repeat_n(u16::from(b'a'), gap as usize));
            } else if at == 0 {
                units.drain(..units.len().min(-gap as usize));
            } else {
                units.truncate(at.saturating_sub(-gap as usize));
            }
        }
        _ => *units = number_text::write(wanted, radix),
    }
    units.truncate(LONGEST_STRING);
}

/// `found` is taken to be the input with something before and after it, or a part of the input.
fn transfer_text(units: &mut Vec<u16>, found: &[u16], wanted: &[u16], rng: &mut Rng) {
    let find = |text: &[u16], part: &[u16]| (0..=text.len()).find(|&at| text[at..].starts_with(part));
    match rng.u8(..8) {
        0..3 if let Some(at) = find(units, found) => _ = units.splice(at..at + found.len(), wanted.iter().copied()),
        0..5 if let Some(before) = find(found, units) => {
            let after = found.len() - before - units.len();
            *units = wanted.get(before..wanted.len().saturating_sub(after)).unwrap_or(wanted).to_vec();
        }
        5 => {
            let at = rng.usize(..=units.len());
            units.splice(at..at, wanted.iter().copied());
        }
        6 if rng.bool() => *units = wanted.iter().rev().copied().collect(),
        // The operands may be the bytes that encode the input.
        6 | 7 if let Some(decoded) = from_utf8(wanted).filter(|_| rng.bool()) => *units = decoded,
        _ => *units = wanted.to_vec(),
    }
    units.truncate(LONGEST_STRING);
}

fn from_utf8(bytes: &[u16]) -> Option<Vec<u16>> {
    Some(String::from_utf8(bytes.iter().map(|&byte| byte as u8).collect()).ok()?.encode_utf16().collect())
}

impl Tokens {
    fn invent(&self, primitive: Option<Primitive>, rng: &mut Rng) -> JavaValue {
        let Some(primitive) = primitive else {
            let mut units = Vec::new();
            (0..rng.u8(..5)).for_each(|_| self.edit(&mut units, rng));
            return JavaValue::String(units);
        };
        let (sort, sign) = (Sort::of(primitive), if rng.u8(..3) > 0 { 1.0 } else { -1.0 });
        let number = match (primitive, rng.u8(..12)) {
            (Primitive::Boolean, _) => Const::Int(rng.i32(0..2)),
            (_, 0..3) if let Some(&token) = rng.choice(&self.numbers) => {
                neighbour(token, [0, 0, 1, -1][rng.usize(..4)])
            }
            (Primitive::Char, _) => Const::Int(self.unit(rng).into()),
            (_, 0..5) => Const::Int(rng.i32(-2..=10)),
            (_, 5) => Const::from_bits(sort, rng.i64(..)),
            (_, 6) if sort.is_floating() => Const::Double(sign * FLOAT_EDGES[rng.usize(..FLOAT_EDGES.len())]),
            (_, 6) => Const::Long((1_i64 << (8 * primitive.bytes() - 1)).wrapping_add(rng.i64(-2..2))),
            (_, 7) if sort.is_floating() => Const::Double(sign * rng.f64()),
            (_, 7) => Const::Long((1_i64 << rng.u32(..sort.bits())).wrapping_add(rng.i64(-1..=1))),
            (_, 8 | 9) => Const::Double(sign * rng.f64() * 100.0),
            _ => Const::Double(sign * (rng.f64() * 28.0 - 6.0).exp2()),
        };
        number.to_value(primitive)
    }

    fn unit(&self, rng: &mut Rng) -> u16 {
        match rng.u8(..10) {
            0 => UNIT_EDGES[rng.usize(..UNIT_EDGES.len())],
            1 => rng.u16(..),
            2 => rng.u16(..0x800),
            3 | 4 if let Some(token) = rng.choice(&self.numbers) => token.bits() as u16,
            5 => rng.digit(10) as u16,
            6 => rng.alphabetic() as u16,
            _ => rng.u16(0x20..0x7F),
        }
    }

    fn edit(&self, units: &mut Vec<u16>, rng: &mut Rng) {
        let start = rng.usize(..=units.len());
        let end = rng.usize(start..=units.len());
        let (replaced, new): (_, Vec<u16>) = match rng.u8(..12) {
            0 | 1 if let Some(token) = rng.choice(&self.texts) => {
                (start..if rng.bool() { start } else { end }, token.clone())
            }
            2 if start < end => (start..end, Vec::new()),
            3 if start < end => (start..start, units[start..end].repeat(1 << rng.u32(..4))),
            4 if start < units.len() => (start..start + 1, vec![units[start] ^ 0x20]),
            5 if rng.bool() => {
                let number = self.invent(Some(if rng.bool() { Primitive::Long } else { Primitive::Double }), rng);
                (start..end, Const::of_value(&number).map_or(Vec::new(), |number| number_text::write(number, 10)))
            }
            // Further fields, for a program that reads several from one text.
            10 => {
                let separator = u16::from(b"   ,\n"[rng.usize(..5)]);
                let count = rng.u8(1..=4);
                let field = |_| [vec![separator], number_text::write(Const::Int(rng.i32(-9..20)), 10)].concat();
                (units.len()..units.len(), (0..count).flat_map(field).skip(units.is_empty().into()).collect())
            }
            6 if rng.bool() => (start..start, vec![rng.u16(0xD800..0xD840), rng.u16(0xDC00..0xE000)]),
            7..10 if start < units.len() => (start..start + 1, vec![self.unit(rng)]),
            _ => (start..start, (0..rng.u8(1..4)).map(|_| self.unit(rng)).collect()),
        };
        units.splice(replaced, new);
        units.truncate(LONGEST_STRING);
    }
}

/// One number among the inputs, or one unit of a string, and a step along it.
pub struct Axis {
    input: usize,
    unit: usize,
    /// Whether the step counts representable values, which reaches the last bit of a float.
    counts_values: bool,
    pub step: f64,
}

impl Axis {
    pub fn pick(inputs: &[JavaValue], rng: &mut Rng) -> Option<Self> {
        Self::at(inputs, rng.choice(0..inputs.len())?, rng)
    }

    fn at(inputs: &[JavaValue], input: usize, rng: &mut Rng) -> Option<Self> {
        let unit = if let JavaValue::String(units) = &inputs[input] { rng.choice(0..units.len())? } else { 0 };
        let float = Const::of_value(&inputs[input]).filter(|number| number.sort().is_floating());
        let (counts_values, size) = match float {
            Some(number) if rng.bool() => (false, number.to_f64().abs().max(1.0) * (-8.0 * rng.f64()).exp2()),
            Some(number) if rng.bool() => (true, f64::from(rng.u32(..number.sort().bits() - 8)).exp2()),
            _ => (true, f64::from(rng.u32(..5).saturating_sub(1)).exp2()),
        };
        Some(Self { input, unit, counts_values, step: if rng.bool() { size } else { -size } })
    }

    /// `None` once the step is too small to change anything.
    pub fn moved(&self, inputs: &[JavaValue]) -> Option<Vec<JavaValue>> {
        let mut moved = inputs.to_vec();
        match (&mut moved[self.input], Const::of_value(&inputs[self.input])) {
            (JavaValue::String(units), _) => {
                units[self.unit] = units[self.unit].wrapping_add(self.step.round() as i64 as u16)
            }
            (value, number) => {
                let number = if self.counts_values {
                    neighbour(number?, self.step.round() as i64)
                } else {
                    Const::Double(number?.to_f64() + self.step)
                };
                *value = number.to_value(value.primitive()?);
            }
        }
        (moved[self.input] != inputs[self.input]).then_some(moved)
    }
}
