//! Reads the attributes that noak does not, or misreads.

use crate::error::Damage;

pub(crate) struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Damage> {
        self.0.split_off(..count).ok_or_else(|| Damage("an attribute is cut short".into()))
    }

    fn number(&mut self, width: usize) -> Result<u32, Damage> {
        Ok(self.take(width)?.iter().fold(0, |number, &byte| number << 8 | u32::from(byte)))
    }

    pub fn u8(&mut self) -> Result<u8, Damage> {
        self.number(1).map(|number| number as u8)
    }

    pub fn u16(&mut self) -> Result<u16, Damage> {
        self.number(2).map(|number| number as u16)
    }

    pub fn u32(&mut self) -> Result<u32, Damage> {
        self.number(4)
    }

    /// A count, and that many items.
    pub fn table<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T, Damage>) -> Result<Vec<T>, Damage> {
        (0..self.u16()?).map(|_| item(self)).collect()
    }

    /// The pool index of each attribute's name, and its content.
    pub fn attributes(&mut self) -> Result<Vec<(u16, &'a [u8])>, Damage> {
        self.table(|bytes| {
            let (name, length) = (bytes.u16()?, bytes.u32()?);
            Ok((name, bytes.take(length as usize)?))
        })
    }
}

/// The parts of a `Code` attribute (JVMS 4.7.3).
pub(crate) struct RawCode<'a> {
    pub max_stack: u16,
    pub max_locals: u16,
    pub instructions: &'a [u8],
    /// The start, end, target and class of each.
    pub handlers: Vec<[u16; 4]>,
    pub attributes: Vec<(u16, &'a [u8])>,
}

impl<'a> RawCode<'a> {
    pub fn read(content: &'a [u8]) -> Result<Self, Damage> {
        let mut bytes = Cursor(content);
        let (max_stack, max_locals, length) = (bytes.u16()?, bytes.u16()?, bytes.u32()?);
        Ok(Self {
            max_stack,
            max_locals,
            instructions: bytes.take(length as usize)?,
            handlers: bytes.table(|row| Ok([row.u16()?, row.u16()?, row.u16()?, row.u16()?]))?,
            attributes: bytes.attributes()?,
        })
    }
}
