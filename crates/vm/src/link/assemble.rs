//! Writes the classes that the machine makes at run time, straight in decoded form.

use super::{Class, Loader, Method};
use crate::stop::{Step, Stop};
use beanproof_classes::{
    Access, ClassFile, Code, Constant, FieldInfo, FieldType, Handler, Instruction, MemberRef, MethodInfo, Name, Pc,
};
use beanproof_lang::Primitive;

/// Operands grow on demand, so `max_stack` only feeds the estimate of a real frame's size.
const TYPICAL_MAX_STACK: u16 = 4;

pub struct ClassSketch {
    pub file: ClassFile,
    pub(super) bodies: Vec<Code>,
}

impl ClassSketch {
    pub fn new(name: Name) -> Self {
        let access = Access(Access::FINAL | Access::SYNTHETIC);
        Self {
            file: ClassFile { name, access, super_name: Some("java/lang/Object".into()), ..ClassFile::default() },
            bodies: Vec::new(),
        }
    }

    pub fn add_field(&mut self, flags: u16, name: &str, descriptor: &str) -> MemberRef {
        let (name, descriptor): (Name, Name) = (name.into(), descriptor.into());
        let info = FieldInfo {
            access: Access(flags),
            name: name.clone(),
            descriptor: descriptor.clone(),
            ..FieldInfo::default()
        };
        self.file.fields.push(info);
        MemberRef { class: self.file.name.clone(), name, descriptor, on_interface: false }
    }

    pub fn add_method(&mut self, flags: u16, name: &str, descriptor: &str, body: Assembler) {
        let info = MethodInfo {
            access: Access(flags),
            name: name.into(),
            descriptor: descriptor.into(),
            ..MethodInfo::default()
        };
        self.file.methods.push(info);
        self.bodies.push(body.code);
    }
}

impl Loader {
    /// A static method in a class of its own, whose name starts with `stem`.
    pub fn define_function(&mut self, stem: &str, descriptor: &str, body: Assembler) -> Step<&'static Method> {
        let mut sketch = ClassSketch::new(self.unique_name(stem));
        sketch.add_method(Access::STATIC, "run", descriptor, body);
        self.define(sketch, None)?.first_method()
    }

    pub fn subclass_name(label: &str) -> Name {
        format!("beanproof/Subclass.{label}").into()
    }

    /// A subclass of `base`, which `describe` completes the first time that `label` is asked for.
    pub fn subclass(
        &mut self,
        base: &str,
        label: &str,
        describe: impl FnOnce(&mut ClassSketch),
    ) -> Step<&'static Class> {
        let name = Self::subclass_name(label);
        if let Some(known) = self.by_name.get(&name) {
            return Ok(known);
        }
        let mut sketch = ClassSketch::new(name);
        sketch.file.super_name = Some(base.into());
        describe(&mut sketch);
        self.define(sketch, None)
    }

    /// A static method that is assembled the first time that `key` is asked for.
    pub fn function_for(
        &mut self,
        key: String,
        descriptor: &str,
        assemble: impl FnOnce() -> Step<Assembler>,
    ) -> Step<&'static Method> {
        if let Some(known) = self.functions.get(&key) {
            return Ok(known);
        }
        let function = self.define_function("beanproof/Function", descriptor, assemble()?)?;
        self.functions.insert(key, function);
        Ok(function)
    }
}

impl Class {
    pub fn first_method(&'static self) -> Step<&'static Method> {
        self.methods().first().ok_or_else(|| Stop::bug("an assembled class has no method"))
    }
}

pub fn reference_type(name: &str) -> FieldType {
    FieldType::Reference(name.into())
}

/// A forward jump whose target is not placed yet.
#[must_use]
pub struct Jump(usize, fn(Pc) -> Instruction);

pub struct Assembler {
    code: Code,
}

fn append<T>(table: &mut Vec<T>, entry: T) -> u16 {
    table.push(entry);
    (table.len() - 1) as u16
}

impl Assembler {
    pub fn new(locals: usize) -> Self {
        Self { code: Code { max_locals: locals as u16, max_stack: TYPICAL_MAX_STACK, ..Code::default() } }
    }

    pub fn here(&self) -> Pc {
        self.code.instructions.len() as Pc
    }

    pub fn emit(&mut self, instruction: Instruction) -> &mut Self {
        self.code.instructions.push(instruction);
        self
    }

    pub fn jump(&mut self, kind: fn(Pc) -> Instruction) -> Jump {
        self.emit(Instruction::Nop);
        Jump(self.code.instructions.len() - 1, kind)
    }

    /// Makes `jump` go to the next instruction.
    pub fn land(&mut self, Jump(at, kind): Jump) {
        self.code.instructions[at] = kind(self.here());
    }

    /// Makes the next instruction the handler of everything that `covers` throws.
    pub fn catch_all(&mut self, covers: std::ops::Range<Pc>) {
        self.code.handlers.push(Handler { covers, target: self.here(), catches: None });
    }

    pub fn store(&mut self, slot: usize, field_type: &FieldType) -> &mut Self {
        self.emit(if field_type.slots() == 2 {
            Instruction::StoreWide(slot as u16)
        } else {
            Instruction::Store(slot as u16)
        })
    }

    pub fn load(&mut self, slot: usize, field_type: &FieldType) -> &mut Self {
        self.emit(if field_type.slots() == 2 {
            Instruction::LoadWide(slot as u16)
        } else {
            Instruction::Load(slot as u16)
        })
    }

    pub fn finish(mut self, result: Option<&FieldType>) -> Self {
        self.emit(Instruction::Return(result.map_or(0, FieldType::slots) as u8));
        self
    }

    pub fn constant(&mut self, constant: Constant) -> &mut Self {
        let index = append(&mut self.code.constants, constant);
        self.emit(Instruction::Constant(index))
    }

    /// Pushes a string that, unlike a literal, leaves the pool as it is.
    pub fn unpooled_string(&mut self, units: &[u16]) -> &mut Self {
        let index = append(&mut self.code.constants, Constant::String(units.into()));
        self.emit(Instruction::Int(index.into())).call_static(
            "beanproof/Vm",
            "unpooledConstant",
            "(I)Ljava/lang/String;",
        )
    }

    pub fn string(&mut self, text: &str) -> &mut Self {
        self.unpooled_string(&text.encode_utf16().collect::<Vec<_>>())
    }

    pub fn on_class(&mut self, kind: impl FnOnce(u16) -> Instruction, name: &str) -> &mut Self {
        let index = append(&mut self.code.classes, name.into());
        self.emit(kind(index))
    }

    pub fn on_field(&mut self, kind: fn(u16) -> Instruction, field: &MemberRef) -> &mut Self {
        let index = append(&mut self.code.fields, field.clone());
        self.emit(kind(index))
    }

    pub fn on_method(&mut self, kind: fn(u16) -> Instruction, method: &MemberRef) -> &mut Self {
        let index = append(&mut self.code.methods, method.clone());
        self.emit(kind(index))
    }

    pub fn call(&mut self, kind: fn(u16) -> Instruction, class: &str, name: &str, descriptor: &str) -> &mut Self {
        self.on_method(
            kind,
            &MemberRef { class: class.into(), name: name.into(), descriptor: descriptor.into(), on_interface: false },
        )
    }

    pub fn call_static(&mut self, class: &str, name: &str, descriptor: &str) -> &mut Self {
        self.call(Instruction::InvokeStatic, class, name, descriptor)
    }

    pub fn box_value(&mut self, primitive: Primitive) -> &mut Self {
        let class = primitive.box_class();
        self.call_static(class, "valueOf", &format!("({})L{class};", primitive.descriptor()))
    }

    fn unbox(&mut self, class: &str, primitive: Primitive) -> &mut Self {
        let (name, descriptor) = (format!("{}Value", primitive.keyword()), format!("(){}", primitive.descriptor()));
        self.on_class(Instruction::CheckCast, class).call(Instruction::InvokeVirtual, class, &name, &descriptor)
    }

    /// Turns the top operand from one type into another by casting, boxing, unboxing or widening, as a lambda does.
    pub fn adapt(&mut self, from: &FieldType, to: &FieldType) -> &mut Self {
        let boxed_by = |name: &str| Primitive::ALL.into_iter().find(|primitive| primitive.box_class() == name);
        match (from, to) {
            _ if from == to => self,
            (FieldType::Primitive(from), FieldType::Primitive(to)) => match to {
                Primitive::Long | Primitive::Float | Primitive::Double => {
                    self.emit(Instruction::Convert { from: *from, to: *to })
                }
                _ => self,
            },
            (FieldType::Primitive(primitive), FieldType::Reference(name)) => {
                let boxed = boxed_by(name).unwrap_or(*primitive);
                self.adapt(from, &FieldType::Primitive(boxed)).box_value(boxed)
            }
            (FieldType::Reference(name), FieldType::Primitive(primitive)) => match (boxed_by(name), primitive) {
                (Some(boxed), _) => self.unbox(name, boxed).adapt(&FieldType::Primitive(boxed), to),
                (None, Primitive::Boolean | Primitive::Char) => self.unbox(primitive.box_class(), *primitive),
                (None, _) => self.unbox("java/lang/Number", *primitive),
            },
            (FieldType::Reference(_), FieldType::Reference(name)) => self.on_class(Instruction::CheckCast, name),
        }
    }
}
