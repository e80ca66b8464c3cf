//! The messages between beanproof and the harness, whose half is `Message.java`.
//!
//! A frame is a 4-byte length, a tag, and big-endian fields. A string is a 4-byte count and its UTF-16 units.

use beanproof_lang::JavaValue;

const LENGTH_BYTES: usize = 4;

/// The tags of messages to the harness.
pub mod request {
    pub const LINK: u8 = b'l';
    pub const WARM_POOL: u8 = b'w';
    pub const IS_POOLED: u8 = b'i';
    pub const MATH: u8 = b'm';
    pub const PROPERTY: u8 = b'p';
    /// The call that the run makes in place of `main`.
    pub const CALL: u8 = b'k';
    pub const RUN: u8 = b'r';
    pub const OBSERVE: u8 = b'o';
    pub const MOVE_ABROAD: u8 = b'a';
    pub const CLASS_FILE: u8 = b'c';
    pub const CLASS_MISSING: u8 = b'n';
    pub const CLASS_OF_HARNESS: u8 = b'h';
    pub const CLASS_UNREADABLE: u8 = b'u';
}

/// The tags of messages from the harness.
pub mod event {
    pub const ANSWER: u8 = b'A';
    pub const NEED_CLASS: u8 = b'C';
    /// The program's code is about to run.
    pub const STARTED: u8 = b'S';
    pub const VIOLATION: u8 = b'V';
    /// The violation's message. It comes apart, since getting it runs the program's code.
    pub const DETAIL: u8 = b'D';
    /// A rewritten assertion failed in a run that checks another property.
    pub const ASSERTION_NOT_WATCHED: u8 = b'N';
    pub const STACK_OVERFLOW: u8 = b'O';
    pub const OUT_OF_MEMORY: u8 = b'M';
    /// An assumption failed, or the next input is missing.
    pub const END: u8 = b'E';
}

pub struct Outgoing(Vec<u8>);

impl Outgoing {
    pub fn new(tag: u8) -> Self {
        Self(vec![0, 0, 0, 0, tag])
    }

    pub fn byte(self, byte: impl Into<u8>) -> Self {
        self.bytes(&[byte.into()])
    }

    pub fn bytes(mut self, bytes: &[u8]) -> Self {
        self.0.extend_from_slice(bytes);
        self
    }

    pub fn long(self, bits: u64) -> Self {
        self.bytes(&bits.to_be_bytes())
    }

    pub fn count(self, count: usize) -> Self {
        self.bytes(&(count as u32).to_be_bytes())
    }

    pub fn list<T>(self, items: &[T], write: impl FnMut(Self, &T) -> Self) -> Self {
        items.iter().fold(self.count(items.len()), write)
    }

    pub fn units(self, units: &[u16]) -> Self {
        self.list(units, |message, unit| message.bytes(&unit.to_be_bytes()))
    }

    pub fn text(self, text: &str) -> Self {
        self.units(&text.encode_utf16().collect::<Vec<_>>())
    }

    pub fn input(self, value: &JavaValue) -> Self {
        let (descriptor, bits) = match *value {
            JavaValue::Boolean(value) => (b'Z', i64::from(value)),
            JavaValue::Byte(value) => (b'B', value.into()),
            JavaValue::Char(value) => (b'C', value.into()),
            JavaValue::Short(value) => (b'S', value.into()),
            JavaValue::Int(value) => (b'I', value.into()),
            JavaValue::Long(value) => (b'J', value),
            JavaValue::Float(value) => (b'F', value.to_bits().into()),
            JavaValue::Double(value) => (b'D', value.to_bits().cast_signed()),
            JavaValue::String(ref units) => return self.byte(b'L').units(units),
        };
        self.byte(descriptor).long(bits.cast_unsigned())
    }

    pub fn into_frame(mut self) -> Vec<u8> {
        let length = (self.0.len() - LENGTH_BYTES) as u32;
        self.0[..LENGTH_BYTES].copy_from_slice(&length.to_be_bytes());
        self.0
    }
}

/// A message that the harness would not have sent.
#[derive(Debug)]
pub struct Garbled;

pub struct Incoming {
    body: Vec<u8>,
    position: usize,
}

impl Incoming {
    /// Removes the first frame from `received`, if all of it is there.
    pub fn split_off(received: &mut Vec<u8>) -> Option<Self> {
        let end = LENGTH_BYTES + u32::from_be_bytes(*received.first_chunk()?) as usize;
        let body = received.get(LENGTH_BYTES..end)?.to_vec();
        received.drain(..end);
        Some(Self { body, position: 1 })
    }

    pub fn tag(&self) -> Option<u8> {
        self.body.first().copied()
    }

    pub fn has_more(&self) -> bool {
        self.position < self.body.len()
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N], Garbled> {
        let bytes = self.body.get(self.position..).and_then(<[u8]>::first_chunk).ok_or(Garbled)?;
        self.position += N;
        Ok(*bytes)
    }

    pub fn byte(&mut self) -> Result<u8, Garbled> {
        self.take().map(u8::from_be_bytes)
    }

    pub fn flag(&mut self) -> Result<bool, Garbled> {
        Ok(self.take()? != [0])
    }

    pub fn int(&mut self) -> Result<u32, Garbled> {
        self.take().map(u32::from_be_bytes)
    }

    pub fn long(&mut self) -> Result<u64, Garbled> {
        self.take().map(u64::from_be_bytes)
    }

    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T, Garbled>) -> Result<Vec<T>, Garbled> {
        (0..self.int()?).map(|_| read(self)).collect()
    }

    pub fn units(&mut self) -> Result<Vec<u16>, Garbled> {
        self.list(|message| message.take().map(u16::from_be_bytes))
    }

    /// A lone surrogate becomes U+FFFD.
    pub fn text(&mut self) -> Result<String, Garbled> {
        Ok(String::from_utf16_lossy(&self.units()?))
    }

    pub fn optional_text(&mut self) -> Result<Option<String>, Garbled> {
        self.flag()?.then(|| self.text()).transpose()
    }
}
