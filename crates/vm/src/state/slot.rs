//! A local or an operand, packed into one machine word.
//!
//! A [`Value`] is written in two parts and copied in one, which stalls the processor at almost every instruction. A word
//! does not, and the JVM gives a `long` or `double` two slots anyway.

use super::{Ref, Value};
use crate::proof::Choice;
use beanproof_lang::Primitive;
use beanproof_term::{Const, Term};

/// A kind in the low half, and 32 bits of content in the high half.
#[derive(Clone, Copy)]
pub struct Slot(u64);

const VOID: u32 = 0;
const INT: u32 = 1;
const FLOAT: u32 = 2;
const REFERENCE: u32 = 3;
const SYMBOLIC: u32 = 4;
const CHOICE: u32 = 5;
/// These hold the low bits, and the next slot the high bits.
const LONG: u32 = 6;
const DOUBLE: u32 = 7;
const HIGH_BITS: u32 = 8;

impl Slot {
    pub const VOID: Self = Self::new(VOID, 0);

    #[inline(always)]
    const fn new(kind: u32, content: u32) -> Self {
        Self((content as u64) << 32 | kind as u64)
    }

    #[inline(always)]
    fn kind(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    fn content(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// The slot of `value`, and the one that follows if it is wide.
    #[inline(always)]
    pub fn pack(value: Value) -> [Self; 2] {
        match value {
            Value::Int(_) | Value::Ref(_) => Self::pack_any(value),
            _ => out_of_line(|| Self::pack_any(value)),
        }
    }

    #[inline(always)]
    pub fn pack_any(value: Value) -> [Self; 2] {
        let narrow = |kind, content| [Self::new(kind, content), Self::VOID];
        let wide = |kind, bits: u64| [Self::new(kind, bits as u32), Self::new(HIGH_BITS, (bits >> 32) as u32)];
        match value {
            Value::Void => narrow(VOID, 0),
            Value::Int(number) => narrow(INT, number as u32),
            Value::Float(number) => narrow(FLOAT, number.to_bits()),
            Value::Ref(reference) => narrow(REFERENCE, reference.number()),
            Value::Symbolic(term) => narrow(SYMBOLIC, term.index() as u32),
            Value::Choice(choice) => narrow(CHOICE, choice.0),
            Value::Long(number) => wide(LONG, number as u64),
            Value::Double(number) => wide(DOUBLE, number.to_bits()),
        }
    }

    /// Each value has a slot of its own. A wide one is followed by `Void`.
    pub fn pack_all(values: &[Value]) -> impl Iterator<Item = Self> {
        values.iter().scan(Self::VOID, |spare, &value| {
            let [own, next] = Self::pack(value);
            let left_over = std::mem::replace(spare, next);
            Some(if own.kind() == VOID { left_over } else { own })
        })
    }
}

/// Keeps the rarer kinds apart, so that the common ones are found by a comparison and not through a jump table.
#[inline(never)]
fn out_of_line<T>(rare: impl FnOnce() -> T) -> T {
    rare()
}

/// Reads values out of consecutive slots. Past their end is `Void`, which no instruction accepts.
pub trait Slots {
    fn value(&self, at: usize) -> Value;
    /// The value, if it is a constant of a type that instructions compute in.
    fn number(&self, at: usize, of: Primitive) -> Option<Const>;
    fn reference(&self, at: usize) -> Option<Ref>;
    fn values(&self) -> impl Iterator<Item = Value>;
}

impl Slots for [Slot] {
    #[inline(always)]
    fn value(&self, at: usize) -> Value {
        let slot = self.get(at).unwrap_or(&Slot::VOID);
        let number = |of| self.number(at, of).map_or(Value::Void, Value::from);
        match slot.kind() {
            REFERENCE => Value::Ref(Ref::numbered(slot.content())),
            INT => number(Primitive::Int),
            kind => out_of_line(|| match kind {
                FLOAT => number(Primitive::Float),
                LONG => number(Primitive::Long),
                DOUBLE => number(Primitive::Double),
                SYMBOLIC => Value::Symbolic(Term::at_index(slot.content())),
                CHOICE => Value::Choice(Choice(slot.content())),
                _ => Value::Void,
            }),
        }
    }

    #[inline(always)]
    fn number(&self, at: usize, of: Primitive) -> Option<Const> {
        let content = |at: usize, kind| self.get(at).filter(|slot| slot.kind() == kind).map(|slot| slot.content());
        let wide = |kind| Some(u64::from(content(at, kind)?) | u64::from(content(at + 1, HIGH_BITS)?) << 32);
        Some(match of {
            Primitive::Long => Const::Long(wide(LONG)? as i64),
            Primitive::Double => Const::Double(f64::from_bits(wide(DOUBLE)?)),
            Primitive::Float => Const::Float(f32::from_bits(content(at, FLOAT)?)),
            _ => Const::Int(content(at, INT)? as i32),
        })
    }

    #[inline(always)]
    fn reference(&self, at: usize) -> Option<Ref> {
        self.get(at).filter(|slot| slot.kind() == REFERENCE).map(|slot| Ref::numbered(slot.content()))
    }

    fn values(&self) -> impl Iterator<Item = Value> {
        (0..self.len()).map(|at| self.value(at))
    }
}
