//! Turns what is marked `@Symbolic`, and the result of each stubbed method, into inputs.
//!
//! The class file itself is rewritten to call [`MARKED`], so the analysis and the real JVM run the same code.

mod emit;

use crate::bytes::{Cursor, RawCode};
use crate::decode::Body;
use crate::error::{Damage, require};
use crate::rewrite::{NewConstants, pool_end};
use crate::splice::{EXTRA_STACK, Splice, with_length, write_code};
use crate::{
    Access, Annotation, ClassError, ClassFile, Code, Constant, FieldInfo, FieldType, Instruction, Local, MethodInfo,
    MethodPattern, MethodType, Remarks, method_id,
};
use beanproof_lang::Primitive;
use emit::{Emitter, Mode};

/// The class that draws the inputs. It is in `beanproof-world`.
pub const MARKED: &str = "beanproof/world/Marked";
const INITIALIZER: &str = "<clinit>";

pub fn is_symbolic(annotations: &[Annotation]) -> bool {
    annotations.iter().any(|annotation| annotation.simple_name() == "Symbolic")
}

/// The class file with its marks and stubs at work, if it has any.
pub(crate) fn apply(class: &ClassFile, stubs: &[MethodPattern]) -> Result<Option<Vec<u8>>, ClassError> {
    let (Some(parsed), Some(bytes)) = (class.encoded.parsed(), class.encoded.bytes()) else { return Ok(None) };
    if stubs.is_empty() && !parsed.pool.has_text(|text| text.ends_with(b"Symbolic;")) {
        return Ok(None);
    }
    let unrewritable = |Damage(cause)| ClassError::Unrewritable { file: class.encoded.file().to_owned(), cause };
    let fields = class.fields.iter().zip(class.field_remarks()?);
    let fields = fields.filter(|(_, remarks)| is_symbolic(&remarks.annotations)).map(|(field, _)| field).collect();
    let mut rewriter = Rewriter { class, stubs, fields, constants: NewConstants::after(bytes) };
    // Each replaces a range of the file.
    let mut edits = Vec::new();
    for (index, remarks) in class.method_remarks()?.iter().enumerate() {
        let (Some(body), Some(start)) = (class.body(index)?, class.encoded.body_offset(index)) else { continue };
        let content = parsed.bodies[index].as_ref().map_or(&[][..], |attribute| attribute.content());
        let rewritten = rewriter.method(&class.methods[index], remarks, &body, content).map_err(unrewritable)?;
        edits.extend(rewritten.map(|code| (start - 4..start + content.len(), with_length(&code))));
    }
    if let Some(initializer) = rewriter.missing_initializer().map_err(unrewritable)? {
        let count = method_count_offset(bytes, pool_end(&parsed.pool)).map_err(unrewritable)?;
        let methods = (class.methods.len() as u16).wrapping_add(1).to_be_bytes();
        edits.insert(0, (count..count + 2, [&methods[..], &initializer].concat()));
    }
    if edits.is_empty() {
        return Ok(None);
    }
    let mut patched = bytes.to_vec();
    edits.into_iter().rev().for_each(|(range, replacement)| _ = patched.splice(range, replacement));
    Ok(Some(rewriter.constants.added_to(patched, &parsed.pool)))
}

/// JVMS 4.1.
fn method_count_offset(bytes: &[u8], pool_end: usize) -> Result<usize, Damage> {
    let mut rest = Cursor(&bytes[pool_end..]);
    rest.take(6)?;
    rest.table(Cursor::u16)?;
    rest.table(|field| field.take(6).and_then(|_| field.attributes()))?;
    Ok(bytes.len() - rest.0.len())
}

struct Rewriter<'a> {
    class: &'a ClassFile,
    stubs: &'a [MethodPattern],
    /// Those that are marked.
    fields: Vec<&'a FieldInfo>,
    constants: NewConstants,
}

fn method_type(descriptor: &str) -> Result<MethodType, Damage> {
    MethodType::parse(descriptor).ok_or_else(|| Damage(format!("illegal method descriptor {descriptor:?}")))
}

impl Rewriter<'_> {
    fn is_stubbed(&self, class: &str, name: &str, descriptor: &str) -> bool {
        !name.starts_with('<') && self.stubs.iter().any(|stub| stub.matches(class, name, descriptor, None))
    }

    /// The new content of the method's `Code` attribute.
    fn method(
        &mut self,
        method: &MethodInfo,
        remarks: &Remarks,
        body: &Body,
        content: &[u8],
    ) -> Result<Option<Vec<u8>>, Damage> {
        let (class, own_type) = (self.class, method_type(&method.descriptor)?);
        let id = method_id(&class.name, &method.name, &method.descriptor);
        if self.is_stubbed(&class.name, &method.name, &method.descriptor) {
            let mut code = Emitter::new(&mut self.constants);
            code.stub_result(own_type.result.as_ref(), &id)?;
            code.leave(own_type.result.as_ref());
            return Ok(Some(straight_code(&code.bytes, body.code.max_locals)));
        }
        let mut splice = Splice { prologue: self.parameters(method, &own_type, remarks)?, ..Splice::default() };
        let mut inserted_bytes = 0;
        for (pc, (&instruction, &offset)) in body.code.instructions.iter().zip(&body.offsets).enumerate() {
            let mut code = Vec::new();
            match instruction {
                Instruction::Store(slot) | Instruction::StoreWide(slot) => {
                    let starts_here =
                        |local: &&Local| local.slot == slot && body.offsets.get(pc + 1) == Some(&local.start.into());
                    if let Some(local) =
                        remarks.locals.iter().find(starts_here).filter(|local| is_symbolic(&local.annotations))
                    {
                        let opcodes = &RawCode::read(content)?.instructions[offset as usize..];
                        code = self.local(local, || stored_type(opcodes, &body.code, pc))?;
                    }
                }
                Instruction::Return(_) => code = self.before_return(method, &own_type, remarks)?,
                Instruction::InvokeStatic(called)
                | Instruction::InvokeVirtual(called)
                | Instruction::InvokeInterface(called) => {
                    let called = &body.code.methods[usize::from(called)];
                    if self.is_stubbed(&called.class, &called.name, &called.descriptor) {
                        let called_type = method_type(&called.descriptor)?;
                        let mut emitter = Emitter::new(&mut self.constants);
                        emitter.drop_arguments(&called_type, !matches!(instruction, Instruction::InvokeStatic(_)));
                        let id = method_id(&called.class, &called.name, &called.descriptor);
                        emitter.stub_result(called_type.result.as_ref(), &id)?;
                        code = emitter.bytes;
                        splice.dropped.push(offset);
                    }
                }
                _ => {}
            }
            inserted_bytes += code.len();
            require!(inserted_bytes <= u16::MAX.into(), "a method would grow too long");
            splice.before.extend((!code.is_empty()).then_some((offset, code)));
        }
        let Some(parsed) = class.encoded.parsed().filter(|_| !splice.is_empty()) else { return Ok(None) };
        splice.apply(&parsed.pool, content, &body.offsets).map(Some)
    }

    fn parameters(&mut self, method: &MethodInfo, own_type: &MethodType, remarks: &Remarks) -> Result<Vec<u8>, Damage> {
        let (mut code, mut slot) = (Emitter::new(&mut self.constants), usize::from(!method.access.has(Access::STATIC)));
        for (number, (parameter, annotations)) in (1..).zip(own_type.parameters.iter().zip(&remarks.parameters)) {
            if is_symbolic(annotations) {
                let name = remarks.parameter_name(slot).map_or(number.to_string(), ToString::to_string);
                code.replace_local(parameter, slot as u16, &format!("the @Symbolic parameter {name}"))?;
            }
            slot += parameter.slots();
        }
        Ok(code.bytes)
    }

    /// Goes before the store that gives the variable its first value.
    fn local(&mut self, local: &Local, guess_type: impl FnOnce() -> Option<FieldType>) -> Result<Vec<u8>, Damage> {
        let (name, declared) = match &local.declaration {
            Some((name, descriptor)) => (format!(" {name}"), FieldType::parse(descriptor)),
            None => (String::new(), guess_type()),
        };
        let declared = declared.ok_or_else(|| Damage("the type of a @Symbolic variable needs `javac -g`".into()))?;
        let mut code = Emitter::new(&mut self.constants);
        code.replace(&declared, &format!("the @Symbolic variable{name}"), Mode::Marked)?;
        Ok(code.bytes)
    }

    fn before_return(
        &mut self,
        method: &MethodInfo,
        own_type: &MethodType,
        remarks: &Remarks,
    ) -> Result<Vec<u8>, Damage> {
        match (&*method.name, &own_type.result) {
            ("<init>", _) => self.replace_fields(false),
            (INITIALIZER, _) => self.replace_fields(true),
            (name, Some(result)) if is_symbolic(&remarks.annotations) => {
                let mut code = Emitter::new(&mut self.constants);
                code.replace(result, &format!("the result of the @Symbolic method {name}"), Mode::Marked)?;
                Ok(code.bytes)
            }
            _ => Ok(Vec::new()),
        }
    }

    fn replace_fields(&mut self, statics: bool) -> Result<Vec<u8>, Damage> {
        let mut code = Emitter::new(&mut self.constants);
        for field in self.fields.iter().filter(|field| field.access.has(Access::STATIC) == statics) {
            if field.constant_value.is_some() {
                let name = &field.name;
                return Err(Damage(format!(
                    "the @Symbolic field {name} is a constant, which javac copies into its users"
                )));
            }
            code.replace_field(&self.class.name, field)?;
        }
        Ok(code.bytes)
    }

    /// The `method_info` of a static initializer, if the class needs one and has none.
    fn missing_initializer(&mut self) -> Result<Option<Vec<u8>>, Damage> {
        let mut code = self.replace_fields(true)?;
        if code.is_empty() || self.class.methods.iter().any(|method| &*method.name == INITIALIZER) {
            return Ok(None);
        }
        code.push(emit::RETURN);
        let constants = &mut self.constants;
        let header = [Access::STATIC, constants.utf8(INITIALIZER)?, constants.utf8("()V")?, 1, constants.utf8("Code")?];
        Ok(Some([header.map(u16::to_be_bytes).concat(), with_length(&straight_code(&code, 0))].concat()))
    }
}

fn straight_code(instructions: &[u8], max_locals: u16) -> Vec<u8> {
    write_code(&RawCode {
        max_stack: EXTRA_STACK,
        max_locals,
        instructions,
        handlers: Vec::new(),
        attributes: Vec::new(),
    })
}

/// What the store at `pc` shows of its variable's type. An `int` stands for the smaller types too.
fn stored_type(opcodes: &[u8], code: &Code, pc: usize) -> Option<FieldType> {
    const WIDE: u8 = 196;
    const STORE: u8 = 54;
    const STORE_0: u8 = 59;
    let opcode = if opcodes[0] == WIDE { opcodes[1] } else { opcodes[0] };
    let kind = if opcode < STORE_0 { opcode - STORE } else { (opcode - STORE_0) / 4 };
    let numbers = [Primitive::Int, Primitive::Long, Primitive::Float, Primitive::Double];
    if let Some(&number) = numbers.get(usize::from(kind)) {
        return Some(FieldType::Primitive(number));
    }
    match code.instructions[pc.checked_sub(1)?] {
        Instruction::Constant(index) if matches!(code.constants[usize::from(index)], Constant::String(_)) => {
            Some(FieldType::Reference("java/lang/String".into()))
        }
        Instruction::InvokeStatic(called)
        | Instruction::InvokeVirtual(called)
        | Instruction::InvokeInterface(called) => {
            MethodType::parse(&code.methods[usize::from(called)].descriptor)?.result
        }
        _ => None,
    }
}
