//! Points instructions at other classes. No instruction moves, so stack maps and line numbers stay valid.

use crate::decode::CODE_HEADER_BYTES;
use crate::error::{Damage, require};
use crate::pool::Pool;
use crate::{ClassError, ClassFile, Code, Instruction, MemberRef, Pc};
use noak::MString;
use noak::reader::cpool::{Index, Item, MethodRef};
use rustc_hash::FxHashMap;

const POOL_COUNT_OFFSET: usize = 8;
const TAG_UTF8: u8 = 1;
const TAG_CLASS: u8 = 7;
const TAG_STRING: u8 = 8;
const TAG_FIELD_REF: u8 = 9;
const TAG_METHOD_REF: u8 = 10;
const TAG_NAME_AND_TYPE: u8 = 12;

/// Makes each `assert` statement create a `replacement`: the internal name of a subclass of `AssertionError` with the
/// same constructors. `None` if there is no site.
pub fn rewrite_assertions(bytes: &[u8], replacement: &str) -> Result<Option<Vec<u8>>, ClassError> {
    let class = ClassFile::parse(bytes.to_vec())?;
    let mut patches = Vec::new();
    for method in 0..class.methods.len() {
        let (Some(body), Some(attribute)) = (class.body(method)?, class.encoded.body_offset(method)) else { continue };
        let operand = |pc: Pc| operand_offset(attribute, body.offsets[pc as usize] as usize);
        for site in &body.assertions {
            patches.push((Place::Class(operand(site.new)), replacement));
            patches.extend(site.constructor_call.map(|call| (Place::Method(operand(call)), replacement)));
        }
    }
    apply(&class, &patches)
}

/// Sends each static call and each `new` expression to the class that `replacement` gives for its method. For a
/// constructor that must be a subclass. `None` if there is no such call.
pub fn redirect_calls<'a>(
    class: &ClassFile,
    replacement: impl Fn(&MemberRef) -> Option<&'a str>,
) -> Result<Option<Vec<u8>>, ClassError> {
    let Some(parsed) = class.encoded.parsed() else { return Ok(None) };
    let (mut patches, mut constructs) = (Vec::new(), false);
    let (mut offset, mut index) = (POOL_COUNT_OFFSET + 2, 1_u16);
    for item in parsed.pool.raw().iter() {
        if matches!(item, Item::MethodRef(_))
            && let Ok(method) = parsed.pool.method(index)
            && let Some(target) = replacement(&method)
        {
            // Changing the constant itself covers method references too, but it would also catch a `super(..)`.
            if &*method.name == "<init>" { constructs = true } else { patches.push((Place::Class(offset + 1), target)) }
        }
        offset += encoded_size(item);
        index = index.wrapping_add(1 + u16::from(matches!(item, Item::Long(_) | Item::Double(_))));
    }
    for method in (0..class.methods.len()).filter(|_| constructs) {
        let (Some(body), Some(attribute)) = (class.body(method)?, class.encoded.body_offset(method)) else { continue };
        let operand = |pc: usize| operand_offset(attribute, body.offsets[pc] as usize);
        for (new, call, constructor) in constructions(&body.code) {
            if let Some(target) = replacement(constructor) {
                patches.extend([(Place::Class(operand(new)), target), (Place::Method(operand(call)), target)]);
            }
        }
    }
    apply(class, &patches)
}

/// Each `new` with its constructor call. Compilers nest them like brackets, and if these do not nest there are none.
fn constructions(code: &Code) -> Vec<(usize, usize, &MemberRef)> {
    let (mut closed, mut open) = (Vec::new(), Vec::new());
    for (pc, instruction) in code.instructions.iter().enumerate() {
        match *instruction {
            Instruction::New(class) => open.push((pc, &code.classes[usize::from(class)])),
            Instruction::InvokeSpecial(method) => {
                let method = &code.methods[usize::from(method)];
                let own = open.pop_if(|(_, class)| &*method.name == "<init>" && **class == method.class);
                closed.extend(own.map(|(new, _)| (new, pc, method)));
            }
            _ => {}
        }
    }
    if open.is_empty() { closed } else { Vec::new() }
}

fn operand_offset(attribute: usize, instruction: usize) -> usize {
    attribute + CODE_HEADER_BYTES + instruction + 1
}

/// The file offset of a pool index, by what it refers to.
#[derive(Clone, Copy)]
enum Place {
    Class(usize),
    Method(usize),
}

/// Points each index at the class beside it, or at that class's method of the same signature.
fn apply(class: &ClassFile, patches: &[(Place, &str)]) -> Result<Option<Vec<u8>>, ClassError> {
    let (Some(parsed), Some(bytes), [_, ..]) = (class.encoded.parsed(), class.encoded.bytes(), patches) else {
        return Ok(None);
    };
    repoint(bytes, &parsed.pool, patches)
        .map(Some)
        .map_err(|Damage(cause)| ClassError::Unrewritable { file: class.encoded.file().to_owned(), cause })
}

fn repoint(bytes: &[u8], pool: &Pool<'_>, patches: &[(Place, &str)]) -> Result<Vec<u8>, Damage> {
    let read = |offset: usize| u16::from_be_bytes([bytes[offset], bytes[offset + 1]]);
    let mut patched = bytes.to_vec();
    let mut write = |offset: usize, value: u16| patched[offset..offset + 2].copy_from_slice(&value.to_be_bytes());

    let mut added = NewConstants::after(bytes);
    for &(index, replacement) in patches {
        let class = added.class(replacement)?;
        match index {
            Place::Class(offset) => write(offset, class),
            Place::Method(offset) => {
                let original: &MethodRef = pool.get(Index::new(read(offset))?)?;
                let signature = original.name_and_type.as_u16();
                write(offset, added.push(TAG_METHOD_REF, &[&class.to_be_bytes(), &signature.to_be_bytes()])?);
            }
        }
    }
    Ok(added.added_to(patched, pool))
}

/// The file offset that follows the constant pool.
pub(crate) fn pool_end(pool: &Pool<'_>) -> usize {
    POOL_COUNT_OFFSET + 2 + pool.raw().iter().map(encoded_size).sum::<usize>()
}

pub(crate) struct NewConstants {
    pool_count: u16,
    bytes: Vec<u8>,
    indices: FxHashMap<Vec<u8>, u16>,
}

impl NewConstants {
    pub fn after(class_file: &[u8]) -> Self {
        let pool_count = u16::from_be_bytes([class_file[POOL_COUNT_OFFSET], class_file[POOL_COUNT_OFFSET + 1]]);
        Self { pool_count, bytes: Vec::new(), indices: FxHashMap::default() }
    }

    /// `class_file` has `pool` in its original length.
    pub fn added_to(self, mut class_file: Vec<u8>, pool: &Pool<'_>) -> Vec<u8> {
        class_file[POOL_COUNT_OFFSET..][..2].copy_from_slice(&self.pool_count.to_be_bytes());
        let end = pool_end(pool);
        class_file.splice(end..end, self.bytes);
        class_file
    }

    pub fn utf8(&mut self, text: &str) -> Result<u16, Damage> {
        let text = MString::from(text);
        let length = u16::try_from(text.len()).map_err(|_| Damage("a name is too long".into()))?;
        self.push(TAG_UTF8, &[&length.to_be_bytes(), text.as_bytes()])
    }

    pub fn class(&mut self, name: &str) -> Result<u16, Damage> {
        self.utf8(name).and_then(|name| self.push(TAG_CLASS, &[&name.to_be_bytes()]))
    }

    pub fn string(&mut self, text: &str) -> Result<u16, Damage> {
        self.utf8(text).and_then(|text| self.push(TAG_STRING, &[&text.to_be_bytes()]))
    }

    pub fn field(&mut self, class: &str, name: &str, descriptor: &str) -> Result<u16, Damage> {
        self.member(TAG_FIELD_REF, class, name, descriptor)
    }

    pub fn method(&mut self, class: &str, name: &str, descriptor: &str) -> Result<u16, Damage> {
        self.member(TAG_METHOD_REF, class, name, descriptor)
    }

    fn member(&mut self, tag: u8, class: &str, name: &str, descriptor: &str) -> Result<u16, Damage> {
        let (class, name, descriptor) = (self.class(class)?, self.utf8(name)?, self.utf8(descriptor)?);
        let signature = self.push(TAG_NAME_AND_TYPE, &[&name.to_be_bytes(), &descriptor.to_be_bytes()])?;
        self.push(tag, &[&class.to_be_bytes(), &signature.to_be_bytes()])
    }

    fn push(&mut self, tag: u8, parts: &[&[u8]]) -> Result<u16, Damage> {
        let constant = [&[tag][..], &parts.concat()].concat();
        if let Some(&known) = self.indices.get(&constant) {
            return Ok(known);
        }
        require!(self.pool_count < u16::MAX, "its constant pool is full");
        self.bytes.extend(&constant);
        self.indices.insert(constant, self.pool_count);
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
