//! The bytecode of calls to [`MARKED`].

use super::MARKED;
use crate::error::Damage;
use crate::rewrite::NewConstants;
use crate::{Access, FieldInfo, FieldType, MethodType};
use beanproof_lang::Primitive;

const ACONST_NULL: u8 = 1;
const ICONST_0: u8 = 3;
const LDC_W: u8 = 19;
const ILOAD: u8 = 21;
const ALOAD_0: u8 = 42;
const ISTORE: u8 = 54;
const POP: u8 = 87;
const DUP: u8 = 89;
const IRETURN: u8 = 172;
pub const RETURN: u8 = 177;
const GETSTATIC: u8 = 178;
const GETFIELD: u8 = 180;
const INVOKESTATIC: u8 = 184;
const CHECKCAST: u8 = 192;
const WIDE: u8 = 196;

/// As in `Marked.java`.
#[derive(Clone, Copy)]
pub enum Mode {
    Marked,
    Parameter,
    Stub,
}

pub struct Emitter<'a> {
    constants: &'a mut NewConstants,
    pub bytes: Vec<u8>,
}

/// Opcodes come in rows, for `int`, `long`, `float`, `double` and references.
fn kind(value: &FieldType) -> u8 {
    match value.primitive() {
        Some(Primitive::Long) => 1,
        Some(Primitive::Float) => 2,
        Some(Primitive::Double) => 3,
        Some(_) => 0,
        None => 4,
    }
}

impl<'a> Emitter<'a> {
    pub fn new(constants: &'a mut NewConstants) -> Self {
        Self { constants, bytes: Vec::new() }
    }

    fn emit(&mut self, opcode: u8, operand: u16) {
        self.bytes.push(opcode);
        self.bytes.extend(operand.to_be_bytes());
    }

    fn string(&mut self, text: &str) -> Result<(), Damage> {
        self.constants.string(text).map(|index| self.emit(LDC_W, index))
    }

    fn call(&mut self, name: &str, descriptor: &str) -> Result<(), Damage> {
        self.constants.method(MARKED, name, descriptor).map(|index| self.emit(INVOKESTATIC, index))
    }

    /// Replaces the top operand by an input, which `source` describes.
    pub fn replace(&mut self, value: &FieldType, source: &str, mode: Mode) -> Result<(), Damage> {
        let descriptor = value.descriptor();
        self.string(source)?;
        self.bytes.push(ICONST_0 + mode as u8);
        let FieldType::Reference(class) = value else {
            return self.call("replace", &format!("({descriptor}Ljava/lang/String;I){descriptor}"));
        };
        self.string(&descriptor)?;
        self.call("replace", "(Ljava/lang/Object;Ljava/lang/String;ILjava/lang/String;)Ljava/lang/Object;")?;
        self.constants.class(class).map(|index| self.emit(CHECKCAST, index))
    }

    pub fn replace_local(&mut self, value: &FieldType, slot: u16, source: &str) -> Result<(), Damage> {
        self.bytes.push(WIDE);
        self.emit(ILOAD + kind(value), slot);
        self.replace(value, source, Mode::Parameter)?;
        self.bytes.push(WIDE);
        self.emit(ISTORE + kind(value), slot);
        Ok(())
    }

    pub fn replace_field(&mut self, class: &str, field: &FieldInfo) -> Result<(), Damage> {
        let value = FieldType::parse(&field.descriptor).ok_or_else(|| Damage("illegal field descriptor".into()))?;
        let index = self.constants.field(class, &field.name, &field.descriptor)?;
        let get = if field.access.has(Access::STATIC) { GETSTATIC } else { GETFIELD };
        if get == GETFIELD {
            self.bytes.extend([ALOAD_0, DUP]);
        }
        self.emit(get, index);
        self.replace(&value, &format!("the @Symbolic field {}", field.name), Mode::Marked)?;
        self.emit(get + 1, index);
        Ok(())
    }

    pub fn drop_arguments(&mut self, called: &MethodType, has_receiver: bool) {
        let slots = called.parameters.iter().rev().map(FieldType::slots).chain(has_receiver.then_some(1));
        self.bytes.extend(slots.map(|slots| POP + slots as u8 - 1));
    }

    /// Pushes what the stubbed method `id` returns.
    pub fn stub_result(&mut self, result: Option<&FieldType>, id: &str) -> Result<(), Damage> {
        let Some(result) = result else { return self.call("skip", "()V") };
        self.bytes.push([ICONST_0, 9, 11, 14, ACONST_NULL][usize::from(kind(result))]);
        self.replace(result, &format!("the result of the stub {id}"), Mode::Stub)
    }

    pub fn leave(&mut self, result: Option<&FieldType>) {
        self.bytes.push(result.map_or(RETURN, |result| IRETURN + kind(result)));
    }
}
