//! What the source says of a member besides its type: annotations of any retention, and the names of variables.

use crate::bytes::{Cursor, RawCode};
use crate::error::{Damage, require};
use crate::pool::{Allowance, Pool};
use crate::{ClassError, ClassFile, Constant, MethodType, Name};
use noak::reader::cpool::Index;
use rustc_hash::FxHashMap;
use std::sync::Arc;

const DEEPEST_NESTING: u32 = 32;

#[derive(Clone, Debug)]
pub struct Annotation {
    /// An internal name.
    pub class: Name,
    /// The elements that are given, each with its value if that is a constant.
    pub elements: Arc<[(Name, Option<Constant>)]>,
    /// Whether it is on a part of the type, as in `List<@Nullable String>`.
    pub is_on_part: bool,
}

impl Annotation {
    pub fn simple_name(&self) -> &str {
        self.class.rsplit(['/', '$']).next().unwrap_or_default()
    }
}

/// A stretch of code in which a local variable has a value.
#[derive(Clone, Debug)]
pub struct Local {
    /// A byte offset.
    pub start: u16,
    pub slot: u16,
    /// The name and descriptor, if the class was compiled with `-g`.
    pub declaration: Option<(Name, Name)>,
    pub annotations: Vec<Annotation>,
}

#[derive(Clone, Debug, Default)]
pub struct Remarks {
    /// On the member, or on its type or result type.
    pub annotations: Vec<Annotation>,
    /// One list for each parameter in the descriptor.
    pub parameters: Vec<Vec<Annotation>>,
    pub locals: Vec<Local>,
}

impl Remarks {
    /// The name of the parameter in this slot.
    pub fn parameter_name(&self, slot: usize) -> Option<&Name> {
        let local = self.locals.iter().find(|local| local.start == 0 && usize::from(local.slot) == slot)?;
        local.declaration.as_ref().map(|(name, _)| name)
    }
}

impl ClassFile {
    /// Parallel to [`Self::fields`].
    pub fn field_remarks(&self) -> Result<Vec<Remarks>, ClassError> {
        self.with_pool(|pool, allowance| {
            let mut read = |field: noak::reader::Field| Reader::new(pool, allowance, 0).member(field.attributes());
            pool.class_file().fields().iter().map(|field| read(field?)).collect()
        })
    }

    /// Parallel to [`Self::methods`].
    pub fn method_remarks(&self) -> Result<Vec<Remarks>, ClassError> {
        self.with_pool(|pool, allowance| {
            let methods = pool.class_file().methods().iter().zip(&self.methods);
            methods
                .map(|(method, info)| {
                    let parameters = MethodType::parse(&info.descriptor).map_or(0, |method| method.parameters.len());
                    Reader::new(pool, allowance, parameters).member(method?.attributes())
                })
                .collect()
        })
    }

    fn with_pool<T: Default>(
        &self,
        read: impl FnOnce(&Pool, &mut Allowance) -> Result<T, Damage>,
    ) -> Result<T, ClassError> {
        let Some(parsed) = self.encoded.parsed() else { return Ok(T::default()) };
        read(&parsed.pool, &mut Allowance::default()).map_err(|damage| damage.in_file(self.encoded.file()))
    }
}

struct Reader<'p, 'a> {
    pool: &'p Pool<'a>,
    allowance: &'p mut Allowance,
    remarks: Remarks,
    /// The position in [`Remarks::locals`] of each start and slot.
    local_positions: FxHashMap<(u16, u16), usize>,
}

impl<'p, 'a> Reader<'p, 'a> {
    fn new(pool: &'p Pool<'a>, allowance: &'p mut Allowance, parameters: usize) -> Self {
        let remarks = Remarks { parameters: vec![Vec::new(); parameters], ..Remarks::default() };
        Self { pool, allowance, remarks, local_positions: FxHashMap::default() }
    }

    fn local(&mut self, start: u16, slot: u16) -> &mut Local {
        let locals = &mut self.remarks.locals;
        let position = *self.local_positions.entry((start, slot)).or_insert_with(|| {
            locals.push(Local { start, slot, declaration: None, annotations: Vec::new() });
            locals.len() - 1
        });
        &mut locals[position]
    }

    fn member(mut self, attributes: crate::parse::Attributes) -> Result<Remarks, Damage> {
        for attribute in attributes {
            let attribute = attribute?;
            self.attribute(attribute.name().as_u16(), attribute.content())?;
        }
        Ok(self.remarks)
    }

    fn name(&self, index: u16) -> Result<Name, Damage> {
        self.pool.name(Index::new(index)?)
    }

    fn attribute(&mut self, name: u16, content: &[u8]) -> Result<(), Damage> {
        let mut bytes = Cursor(content);
        match &*self.name(name)? {
            "RuntimeVisibleAnnotations" | "RuntimeInvisibleAnnotations" => {
                let annotations = bytes.table(|bytes| self.annotation(bytes, 0))?;
                self.remarks.annotations.extend(annotations);
            }
            "RuntimeVisibleParameterAnnotations" | "RuntimeInvisibleParameterAnnotations" => {
                // A compiler may leave out the parameters that it adds in front.
                let (listed, all) = (usize::from(bytes.u8()?), self.remarks.parameters.len());
                for parameter in all.saturating_sub(listed)..all {
                    let annotations = bytes.table(|bytes| self.annotation(bytes, 0))?;
                    self.remarks.parameters[parameter].extend(annotations);
                }
            }
            "RuntimeVisibleTypeAnnotations" | "RuntimeInvisibleTypeAnnotations" => {
                bytes.table(|bytes| self.type_annotation(bytes))?;
            }
            "LocalVariableTable" => {
                for [start, _, name, descriptor, slot] in
                    bytes.table(|row| Ok([row.u16()?, row.u16()?, row.u16()?, row.u16()?, row.u16()?]))?
                {
                    self.local(start, slot).declaration = Some((self.name(name)?, self.name(descriptor)?));
                }
            }
            "Code" => {
                for (name, content) in RawCode::read(content)?.attributes {
                    require!(&*self.name(name)? != "Code", "a Code attribute holds another");
                    self.attribute(name, content)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// JVMS 4.7.20.
    fn type_annotation(&mut self, bytes: &mut Cursor) -> Result<(), Damage> {
        const FIELD: u8 = 0x13;
        const RESULT: u8 = 0x14;
        const PARAMETER: u8 = 0x16;
        const LOCAL: u8 = 0x40;
        const RESOURCE: u8 = 0x41;
        const INTO_NESTED_CLASS: u8 = 1;
        let (target, mut parameter, mut ranges) = (bytes.u8()?, None, Vec::new());
        match target {
            FIELD | RESULT | 0x15 => {}
            PARAMETER => parameter = Some(usize::from(bytes.u8()?)),
            LOCAL | RESOURCE => ranges = bytes.table(|row| Ok([row.u16()?, row.u16()?, row.u16()?]))?,
            0x00 | 0x01 => _ = bytes.take(1)?,
            0x10..=0x12 | 0x17 | 0x42..=0x46 => _ = bytes.take(2)?,
            0x47..=0x4B => _ = bytes.take(3)?,
            _ => return Err(Damage(format!("a type annotation has the unknown target {target}"))),
        }
        let steps = usize::from(bytes.u8()?);
        let is_on_part = bytes.take(2 * steps)?.iter().step_by(2).any(|&step| step != INTO_NESTED_CLASS);
        let annotation = Annotation { is_on_part, ..self.annotation(bytes, 0)? };
        for [start, _, slot] in ranges {
            self.local(start, slot).annotations.push(annotation.clone());
        }
        if let Some(list) = parameter.and_then(|parameter| self.remarks.parameters.get_mut(parameter)) {
            list.push(annotation);
        } else if matches!(target, FIELD | RESULT) {
            self.remarks.annotations.push(annotation);
        }
        Ok(())
    }

    /// JVMS 4.7.16.
    fn annotation(&mut self, bytes: &mut Cursor, nesting: u32) -> Result<Annotation, Damage> {
        let descriptor = self.name(bytes.u16()?)?;
        self.allowance.spend(size_of::<Annotation>() + descriptor.len())?;
        let class = descriptor.strip_prefix('L').and_then(|rest| rest.strip_suffix(';')).unwrap_or(&descriptor).into();
        let elements = bytes.table(|bytes| Ok((self.name(bytes.u16()?)?, self.element(bytes, nesting)?)))?;
        Ok(Annotation { class, elements: elements.into(), is_on_part: false })
    }

    fn element(&mut self, bytes: &mut Cursor, nesting: u32) -> Result<Option<Constant>, Damage> {
        require!(nesting < DEEPEST_NESTING, "annotations nest more than {DEEPEST_NESTING} deep");
        match bytes.u8()? {
            b'@' => _ = self.annotation(bytes, nesting + 1)?,
            b'[' => _ = bytes.table(|bytes| self.element(bytes, nesting + 1))?,
            b'e' => _ = bytes.take(4)?,
            _ => return self.pool.annotation_constant(bytes.u16()?, self.allowance).map(Some),
        }
        Ok(None)
    }
}
