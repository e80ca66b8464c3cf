//! Puts straight-line code into a method, and moves everything that refers to an offset.

use crate::bytes::{Cursor, RawCode};
use crate::error::{Damage, require};
use crate::pool::Pool;
use noak::reader::cpool::Index;
use std::collections::BTreeMap;

const NOP: u8 = 0;
const TABLE_SWITCH: u8 = 170;
const LOOKUP_SWITCH: u8 = 171;
/// No inserted code needs more operand slots.
pub(crate) const EXTRA_STACK: u16 = 6;

#[derive(Default)]
pub(crate) struct Splice {
    /// Runs once, even if a loop starts at the first instruction.
    pub prologue: Vec<u8>,
    /// By the offset of the instruction that it precedes. A jump to that instruction runs it too.
    pub before: BTreeMap<u32, Vec<u8>>,
    /// The offsets of instructions that give way to what precedes them.
    pub dropped: Vec<u32>,
}

/// So that the padding of each switch stays as it is.
fn padded(code: &[u8]) -> impl Iterator<Item = u8> {
    code.iter().copied().chain(std::iter::repeat(NOP)).take(code.len().next_multiple_of(4))
}

fn put(output: &mut Vec<u8>, numbers: impl IntoIterator<Item = u16>) {
    output.extend(numbers.into_iter().flat_map(u16::to_be_bytes));
}

impl Splice {
    pub fn is_empty(&self) -> bool {
        self.prologue.is_empty() && self.before.is_empty()
    }

    /// Where a jump to `offset` now lands.
    fn moved(&self, offset: u32) -> u32 {
        let earlier = self.before.range(..offset).map(|(_, code)| code).chain([&self.prologue]);
        offset + earlier.map(|code| code.len().next_multiple_of(4) as u32).sum::<u32>()
    }

    fn moved_short(&self, offset: u16) -> u16 {
        self.moved(offset.into()) as u16
    }

    /// The new content of a `Code` attribute, whose instructions start at `offsets`.
    pub fn apply(&self, pool: &Pool, content: &[u8], offsets: &[u32]) -> Result<Vec<u8>, Damage> {
        let raw = RawCode::read(content)?;
        let mut code: Vec<u8> = padded(&self.prologue).collect();
        let ends = offsets.iter().skip(1).copied().chain([raw.instructions.len() as u32]);
        for (&offset, end) in offsets.iter().zip(ends) {
            code.extend(self.before.get(&offset).into_iter().flat_map(|inserted| padded(inserted)));
            let position = code.len();
            code.extend(&raw.instructions[offset as usize..end as usize]);
            if self.dropped.contains(&offset) {
                code[position..].fill(NOP);
            }
            self.move_jumps(&mut code[position..], offset, position)?;
        }
        require!(code.len() <= usize::from(u16::MAX), "a method would grow too long");

        let mut attributes = Vec::new();
        for &(name, content) in &raw.attributes {
            let moved = match &*pool.name(Index::new(name)?)? {
                "StackMapTable" => self.move_frames(content)?,
                "LineNumberTable" => self.move_rows(content, 2)?,
                "LocalVariableTable" => self.move_rows(content, 5)?,
                _ => continue,
            };
            attributes.push((name, moved));
        }
        let handlers = raw.handlers.iter().map(|&[start, end, target, class]| {
            [self.moved_short(start), self.moved_short(end), self.moved_short(target), class]
        });
        Ok(write_code(&RawCode {
            max_stack: raw.max_stack.saturating_add(EXTRA_STACK),
            max_locals: raw.max_locals,
            instructions: &code,
            handlers: handlers.collect(),
            attributes: attributes.iter().map(|(name, content)| (*name, &content[..])).collect(),
        }))
    }

    /// `instruction` was at `offset`, and is now at `position`.
    fn move_jumps(&self, instruction: &mut [u8], offset: u32, position: usize) -> Result<(), Damage> {
        let (table, length) = (4 - position % 4, instruction.len());
        let (width, places): (usize, Vec<usize>) = match instruction[0] {
            153..=168 | 198 | 199 => (2, vec![1]),
            200 | 201 => (4, vec![1]),
            TABLE_SWITCH => (4, [table].into_iter().chain((table + 12..length).step_by(4)).collect()),
            LOOKUP_SWITCH => (4, [table].into_iter().chain((table + 12..length).step_by(8)).collect()),
            _ => return Ok(()),
        };
        for place in places {
            let operand = &mut instruction[place..place + width];
            let old = operand[1..].iter().fold(i32::from(operand[0] as i8), |high, &low| high << 8 | i32::from(low));
            let new = self.moved(offset.wrapping_add_signed(old)) as i32 - position as i32;
            require!(width == 4 || i16::try_from(new).is_ok(), "a jump would grow too long");
            operand.copy_from_slice(&new.to_be_bytes()[4 - width..]);
        }
        Ok(())
    }

    /// Each row starts with an offset. In a row of five, a length follows. What starts the method takes in the prologue.
    fn move_rows(&self, content: &[u8], columns: usize) -> Result<Vec<u8>, Damage> {
        let rows = Cursor(content).table(|row| (0..columns).map(|_| row.u16()).collect::<Result<Vec<_>, _>>())?;
        let mut output = Vec::new();
        put(&mut output, [rows.len() as u16]);
        for mut row in rows {
            let start = if row[0] == 0 { 0 } else { self.moved_short(row[0]) };
            if columns == 5 {
                row[1] = self.moved_short(row[0].wrapping_add(row[1])).wrapping_sub(start);
            }
            row[0] = start;
            put(&mut output, row);
        }
        Ok(output)
    }

    /// JVMS 4.7.4. Each frame is written in its extended form, which has room for any distance.
    fn move_frames(&self, content: &[u8]) -> Result<Vec<u8>, Damage> {
        const ONE_OPERAND: u8 = 247;
        const SAME: u8 = 251;
        const FULL: u8 = 255;
        let (mut bytes, mut output) = (Cursor(content), Vec::new());
        let count = bytes.u16()?;
        put(&mut output, [count]);
        let (mut old_base, mut new_base) = (0, 0);
        for _ in 0..count {
            let (kind, distance) = match bytes.u8()? {
                tag @ 0..64 => (SAME, tag.into()),
                tag @ 64..128 => (ONE_OPERAND, u16::from(tag) - 64),
                tag @ ONE_OPERAND.. => (tag, bytes.u16()?),
                tag => return Err(Damage(format!("a stack map frame has the unknown type {tag}"))),
            };
            let offset = old_base + u32::from(distance);
            require!(offset <= u16::MAX.into(), "a stack map frame is past the code");
            output.push(kind);
            put(&mut output, [(self.moved(offset) - new_base) as u16]);
            (old_base, new_base) = (offset + 1, self.moved(offset) + 1);
            match kind {
                ONE_OPERAND => self.move_types(1, &mut bytes, &mut output)?,
                FULL => {
                    for _locals_then_operands in 0..2 {
                        let count = bytes.u16()?;
                        put(&mut output, [count]);
                        self.move_types(count, &mut bytes, &mut output)?;
                    }
                }
                _ => self.move_types(kind.saturating_sub(SAME).into(), &mut bytes, &mut output)?,
            }
        }
        Ok(output)
    }

    fn move_types(&self, count: u16, bytes: &mut Cursor, output: &mut Vec<u8>) -> Result<(), Damage> {
        const OBJECT: u8 = 7;
        const UNINITIALIZED: u8 = 8;
        for _ in 0..count {
            match *output.push_mut(bytes.u8()?) {
                OBJECT => put(output, [bytes.u16()?]),
                UNINITIALIZED => put(output, [self.moved_short(bytes.u16()?)]),
                _ => {}
            }
        }
        Ok(())
    }
}

pub(crate) fn write_code(code: &RawCode) -> Vec<u8> {
    let mut output = Vec::new();
    put(&mut output, [code.max_stack, code.max_locals]);
    output.extend(with_length(code.instructions));
    put(&mut output, [code.handlers.len() as u16].into_iter().chain(code.handlers.concat()));
    put(&mut output, [code.attributes.len() as u16]);
    for &(name, content) in &code.attributes {
        put(&mut output, [name]);
        output.extend(with_length(content));
    }
    output
}

pub(crate) fn with_length(content: &[u8]) -> Vec<u8> {
    [&(content.len() as u32).to_be_bytes(), content].concat()
}
