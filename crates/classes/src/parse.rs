//! Parses the declarations of a class file, and keeps its bytes for the method bodies.

use crate::decode::{Body, decode};
use crate::error::{Damage, require};
use crate::pool::{Allowance, Pool};
use crate::{
    Access, ClassError, ClassFile, Code, Constant, EnclosingMethod, FieldInfo, InnerClass, Metadata, MethodInfo, Name,
    RecordComponent,
};
use noak::reader::cpool::{self, Index};
use noak::reader::{Attribute, AttributeContent, Class, DecodeMany, Field, Method};
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::fmt;

/// The largest class file that is read. The format itself allows at most 65,534 constants and 65,535 bytes of code
/// in a method.
pub const MAX_CLASS_FILE_BYTES: usize = 64 << 20;

pub(crate) type Attributes<'a> = DecodeMany<'a, Attribute<'a>, u16>;

pub(crate) struct Parsed<'a> {
    pub pool: Pool<'a>,
    /// The `Code` attribute of each method.
    pub bodies: Vec<Option<Attribute<'a>>>,
}

self_cell::self_cell!(
    struct Bytes {
        owner: Cow<'static, [u8]>,
        #[covariant]
        dependent: Parsed,
    }
);

/// The bytes of a class file with its parsed constant pool. Empty for a class that is made at run time.
#[derive(Default)]
pub struct Encoded {
    bytes: Option<Bytes>,
    /// The file's name in error messages.
    file: String,
}

impl Encoded {
    pub(crate) fn parsed(&self) -> Option<&Parsed<'_>> {
        self.bytes.as_ref().map(Bytes::borrow_dependent)
    }

    /// Where in the file the content of a method's `Code` attribute starts.
    pub(crate) fn body_offset(&self, method: usize) -> Option<usize> {
        let bytes = self.bytes.as_ref()?;
        let content = bytes.borrow_dependent().bodies.get(method)?.as_ref()?.content();
        Some(content.as_ptr().addr() - bytes.borrow_owner().as_ptr().addr())
    }

    pub(crate) fn bytes(&self) -> Option<&[u8]> {
        self.bytes.as_ref().map(|bytes| &**bytes.borrow_owner())
    }

    pub(crate) fn file(&self) -> &str {
        &self.file
    }
}

impl fmt::Debug for Encoded {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Encoded").field("file", &self.file).finish_non_exhaustive()
    }
}

impl ClassFile {
    /// Parses everything but the method bodies, which [`Self::code`] decodes.
    pub fn parse(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self, ClassError> {
        let mut class = Self::parse_file(bytes.into(), "the class file".into())?;
        class.encoded.file = format!("{}.class", class.name);
        Ok(class)
    }

    pub(crate) fn parse_file(bytes: Cow<'static, [u8]>, file: String) -> Result<Self, ClassError> {
        let mut class = Self::default();
        let bytes = Bytes::try_new(bytes, |bytes| class.read(bytes)).map_err(|damage| damage.in_file(&file))?;
        class.encoded = Encoded { bytes: Some(bytes), file };
        Ok(class)
    }

    /// Decodes the body of `self.methods[method]`, anew on each call. `None` for an abstract or native method, and
    /// for a class that is made at run time.
    ///
    /// Every jump lands on an instruction, every local is below `max_locals`, the parameters fit into the locals,
    /// every descriptor parses, and control cannot run past the last instruction. For the types of
    /// values see [`ClassPath::check_types`](crate::ClassPath::check_types).
    pub fn code(&self, method: usize) -> Result<Option<Code>, ClassError> {
        Ok(self.body(method)?.map(|body| body.code))
    }

    pub(crate) fn body(&self, method: usize) -> Result<Option<Body>, ClassError> {
        let Some(parsed) = self.encoded.parsed() else { return Ok(None) };
        let (Some(Some(attribute)), Some(info)) = (parsed.bodies.get(method), self.methods.get(method)) else {
            return Ok(None);
        };
        decode(&parsed.pool, attribute, info).map(Some).map_err(|Damage(cause)| {
            Damage(format!("in method {}{}: {cause}", info.name, info.descriptor)).in_file(&self.encoded.file)
        })
    }

    fn read<'a>(&mut self, bytes: &'a [u8]) -> Result<Parsed<'a>, Damage> {
        require!(bytes.len() <= MAX_CLASS_FILE_BYTES, "it is larger than {} MiB", MAX_CLASS_FILE_BYTES >> 20);
        let pool = Pool::new(Class::new(bytes)?)?;
        let class = pool.class_file();
        require!(class.buffer_size() == bytes.len(), "there are extra bytes at its end");
        self.major_version = class.version().major;
        self.access = Access(class.access_flags().bits());
        self.name = pool.class(class.this_class())?;
        self.super_name = class.super_class().map(|index| pool.class(index)).transpose()?;
        self.interfaces = classes(&pool, class.interfaces())?;

        let mut allowance = Allowance::default();
        for field in class.fields() {
            self.fields.push(read_field(&pool, &field?, &mut allowance)?);
        }
        let mut bodies = Vec::new();
        for method in class.methods() {
            let (info, body) = read_method(&pool, &method?)?;
            self.methods.push(info);
            bodies.push(body);
        }
        self.check_declarations()?;
        self.metadata = read_attributes(&pool, class.attributes(), |name, attribute| {
            self.read_class_attribute(&pool, name, attribute)
        })?;
        Ok(Parsed { pool, bodies })
    }

    fn check_declarations(&self) -> Result<(), Damage> {
        require!(self.super_name.is_some() || &*self.name == "java/lang/Object", "it has no superclass");
        let mut declared = self.interfaces.iter().chain(&self.super_name).chain([&self.name]);
        require!(declared.all(|name| !name.starts_with('[')), "it declares or extends an array class");
        // Field and method descriptors differ, so one set serves both.
        let fields = self.fields.iter().map(|field| (&field.name, &field.descriptor));
        let methods = self.methods.iter().map(|method| (&method.name, &method.descriptor));
        let mut members =
            FxHashSet::with_capacity_and_hasher(self.fields.len() + self.methods.len(), Default::default());
        for (name, descriptor) in fields.chain(methods) {
            require!(members.insert((name, descriptor)), "it declares {name} {descriptor} twice");
        }
        Ok(())
    }

    fn read_class_attribute<'a>(
        &mut self,
        pool: &Pool<'a>,
        name: &[u8],
        attribute: Attribute<'a>,
    ) -> Result<(), Damage> {
        // The JVM ignores an attribute that is newer than the class file.
        let since_version = match name {
            b"SourceFile" | b"InnerClasses" => 45,
            b"EnclosingMethod" => 49,
            b"NestHost" | b"NestMembers" => 55,
            b"Record" => 60,
            b"PermittedSubclasses" => 61,
            _ => return Ok(()),
        };
        if self.major_version < since_version {
            return Ok(());
        }
        match attribute.read_content(pool.raw())? {
            AttributeContent::SourceFile(source) => self.source_file = Some(pool.name(source.source_file())?),
            AttributeContent::NestHost(nest) => self.nest_host = Some(pool.class(nest.host_class())?),
            AttributeContent::NestMembers(nest) => self.nest_members = classes(pool, nest.classes())?,
            AttributeContent::PermittedSubclasses(permitted) => {
                self.permitted_subclasses = Some(classes(pool, permitted.classes())?);
            }
            AttributeContent::InnerClasses(table) => {
                for row in table.classes() {
                    let row = row?;
                    self.inner_classes.push(InnerClass {
                        inner: pool.class(row.inner_class())?,
                        outer: row.outer_class().map(|index| pool.class(index)).transpose()?,
                        simple_name: row.inner_name().map(|index| pool.name(index)).transpose()?,
                        access: Access(row.inner_access_flags().bits()),
                    });
                }
            }
            AttributeContent::EnclosingMethod(enclosing) => {
                let method = match enclosing.method().map(|index| pool.get(index)).transpose()? {
                    Some(method) => Some((pool.name(method.name)?, pool.method_descriptor(method.descriptor)?)),
                    None => None,
                };
                self.enclosing_method = Some(EnclosingMethod { class: pool.class(enclosing.class())?, method });
            }
            AttributeContent::Record(record) => {
                let components = self.record_components.insert(Vec::new());
                for component in record.components() {
                    let component = component?;
                    components.push(RecordComponent {
                        name: pool.name(component.name())?,
                        descriptor: pool.field_descriptor(component.descriptor())?,
                        metadata: read_attributes(pool, component.attributes(), |_, _| Ok(()))?,
                    });
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn read_field<'a>(pool: &Pool<'a>, field: &Field<'a>, allowance: &mut Allowance) -> Result<FieldInfo, Damage> {
    let access = Access(field.access_flags().bits());
    let (name, descriptor) = (pool.name(field.name())?, pool.field_descriptor(field.descriptor())?);
    let mut constant_value = None;
    let metadata = read_attributes(pool, field.attributes(), |attribute_name, attribute| {
        // The JVM ignores the attribute on an instance field (JVMS 4.7.2).
        if attribute_name == b"ConstantValue"
            && access.has(Access::STATIC)
            && let AttributeContent::ConstantValue(content) = attribute.read_content(pool.raw())?
        {
            let value = pool.constant(content.value().as_u16(), allowance)?;
            let fits = matches!(
                (&value, &*descriptor),
                (Constant::Int(_), "Z" | "B" | "C" | "S" | "I")
                    | (Constant::Long(_), "J")
                    | (Constant::Float(_), "F")
                    | (Constant::Double(_), "D")
                    | (Constant::String(_), "Ljava/lang/String;")
            );
            require!(fits, "the constant value of field {name} has the wrong type");
            constant_value = Some(value);
        }
        Ok(())
    })?;
    Ok(FieldInfo { access, name, descriptor, constant_value, metadata })
}

fn read_method<'a>(pool: &Pool<'a>, method: &Method<'a>) -> Result<(MethodInfo, Option<Attribute<'a>>), Damage> {
    let access = Access(method.access_flags().bits());
    let (name, descriptor) = (pool.name(method.name())?, pool.method_descriptor(method.descriptor())?);
    let (mut body, mut exceptions) = (None, Vec::new());
    let metadata = read_attributes(pool, method.attributes(), |attribute_name, attribute| {
        if attribute_name == b"Code" {
            require!(body.replace(attribute).is_none(), "method {name} has two bodies");
        } else if attribute_name == b"Exceptions"
            && let AttributeContent::Exceptions(thrown) = attribute.read_content(pool.raw())?
        {
            exceptions = classes(pool, thrown.exceptions())?;
        }
        Ok(())
    })?;
    let bodiless = access.has(Access::ABSTRACT | Access::NATIVE);
    require!(
        body.is_none() == bodiless,
        "method {name} must have a body unless it is abstract or native, and only then"
    );
    Ok((MethodInfo { access, name, descriptor, exceptions, metadata }, body))
}

/// Collects the attributes that every kind of declaration has, and hands the rest to `other` with their names.
fn read_attributes<'a>(
    pool: &Pool<'a>,
    attributes: Attributes<'a>,
    mut other: impl FnMut(&[u8], Attribute<'a>) -> Result<(), Damage>,
) -> Result<Metadata, Damage> {
    let mut metadata = Metadata::default();
    for attribute in attributes {
        let attribute = attribute?;
        match pool.get(attribute.name())?.content.as_bytes() {
            b"Signature" => {
                if let AttributeContent::Signature(content) = attribute.read_content(pool.raw())? {
                    metadata.signature = Some(pool.name(content.signature())?);
                }
            }
            b"RuntimeVisibleAnnotations" => metadata.annotations = Some(attribute.content().into()),
            name => other(name, attribute)?,
        }
    }
    Ok(metadata)
}

fn classes<'a>(pool: &Pool<'a>, indices: DecodeMany<'a, Index<cpool::Class<'a>>, u16>) -> Result<Vec<Name>, Damage> {
    indices.iter().map(|index| pool.class(index?)).collect()
}
