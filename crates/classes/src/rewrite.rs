//! Makes failed assertions observable on a real JVM, by changing the class of the error that they create.

use crate::decode::CODE_HEADER_BYTES;
use crate::error::{Damage, require};
use crate::pool::Pool;
use crate::{ClassError, ClassFile};
use noak::MString;
use noak::reader::cpool::{Index, Item, MethodRef};
use rustc_hash::FxHashMap;

const POOL_COUNT_OFFSET: usize = 8;
const TAG_UTF8: u8 = 1;
const TAG_CLASS: u8 = 7;
const TAG_METHOD_REF: u8 = 10;

/// Makes each `assert` statement create a `replacement`: the internal name of a subclass of `AssertionError` with the
/// same constructors. No instruction moves, so stack maps and line numbers stay valid. `None` if there is no site.
pub fn rewrite_assertions(bytes: &[u8], replacement: &str) -> Result<Option<Vec<u8>>, ClassError> {
    let class = ClassFile::parse(bytes.to_vec())?;
    let mut operands = Operands::default();
    for method in 0..class.methods.len() {
        let (Some(body), Some(attribute)) = (class.body(method)?, class.encoded.body_offset(method)) else { continue };
        let operand = |pc: u32| attribute + CODE_HEADER_BYTES + body.offsets[pc as usize] as usize + 1;
        for site in &body.assertions {
            operands.classes.push(operand(site.new));
            operands.constructors.extend(site.constructor_call.map(operand));
        }
    }
    let Some(parsed) = class.encoded.parsed().filter(|_| !operands.classes.is_empty()) else { return Ok(None) };
    repoint(bytes, &parsed.pool, &operands, replacement)
        .map(Some)
        .map_err(|Damage(cause)| ClassError::Unrewritable { file: class.encoded.file().to_owned(), cause })
}

/// File offsets of the pool indices to change.
#[derive(Default)]
struct Operands {
    classes: Vec<usize>,
    constructors: Vec<usize>,
}

fn repoint(bytes: &[u8], pool: &Pool<'_>, operands: &Operands, replacement: &str) -> Result<Vec<u8>, Damage> {
    let read = |offset: usize| u16::from_be_bytes([bytes[offset], bytes[offset + 1]]);
    let mut patched = bytes.to_vec();
    let mut write = |offset: usize, value: u16| patched[offset..offset + 2].copy_from_slice(&value.to_be_bytes());

    let mut added = NewConstants { pool_count: read(POOL_COUNT_OFFSET), bytes: Vec::new() };
    let text = MString::from(replacement);
    let length = u16::try_from(text.len()).map_err(|_| Damage("the replacement's name is too long".into()))?;
    let name = added.push(TAG_UTF8, &[&length.to_be_bytes(), text.as_bytes()])?;
    let class = added.push(TAG_CLASS, &[&name.to_be_bytes()])?;
    for &offset in &operands.classes {
        write(offset, class);
    }
    let mut constructors = FxHashMap::default();
    for &offset in &operands.constructors {
        let original: &MethodRef = pool.get(Index::new(read(offset))?)?;
        let signature = original.name_and_type.as_u16();
        let constructor = match constructors.get(&signature) {
            Some(&known) => known,
            None => added.push(TAG_METHOD_REF, &[&class.to_be_bytes(), &signature.to_be_bytes()])?,
        };
        constructors.insert(signature, constructor);
        write(offset, constructor);
    }
    write(POOL_COUNT_OFFSET, added.pool_count);
    let pool_end = POOL_COUNT_OFFSET + 2 + pool.raw().iter().map(encoded_size).sum::<usize>();
    patched.splice(pool_end..pool_end, added.bytes);
    Ok(patched)
}

struct NewConstants {
    pool_count: u16,
    bytes: Vec<u8>,
}

impl NewConstants {
    fn push(&mut self, tag: u8, parts: &[&[u8]]) -> Result<u16, Damage> {
        require!(self.pool_count < u16::MAX, "its constant pool is full");
        self.bytes.push(tag);
        self.bytes.extend(parts.concat());
        self.pool_count += 1;
        Ok(self.pool_count - 1)
    }
}

/// With the tag (JVMS 4.4).
fn encoded_size(item: &Item<'_>) -> usize {
    match item {
        Item::Utf8(text) => 3 + text.content.len(),
        Item::Class(_) | Item::String(_) | Item::MethodType(_) | Item::Module(_) | Item::Package(_) => 3,
        Item::MethodHandle(_) => 4,
        Item::Integer(_)
        | Item::Float(_)
        | Item::FieldRef(_)
        | Item::MethodRef(_)
        | Item::InterfaceMethodRef(_)
        | Item::NameAndType(_)
        | Item::Dynamic(_)
        | Item::InvokeDynamic(_) => 5,
        Item::Long(_) | Item::Double(_) => 9,
    }
}
