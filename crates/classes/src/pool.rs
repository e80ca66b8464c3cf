//! Resolves entries of a constant pool to names and constants.

use crate::descriptor::{is_class_name, is_field_descriptor, is_method_descriptor};
use crate::error::{Damage, require};
use crate::{CallSite, Constant, HandleKind, MemberRef, MethodHandle, Name};
use noak::MStr;
use noak::reader::Class;
use noak::reader::attributes::BootstrapMethods;
use noak::reader::cpool::{self, Index, Item, MethodKind, TryFromItem};
use std::sync::OnceLock;

/// How deeply dynamic constants may nest. A cycle among them ends here.
const MAX_NESTING: u32 = 32;

/// Bounds the memory of resolved constants, which sharing in the pool could make exponential.
pub(crate) struct Allowance {
    bytes: usize,
    nesting: u32,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { bytes: 2 * crate::MAX_CLASS_FILE_BYTES, nesting: 0 }
    }
}

impl Allowance {
    pub fn spend(&mut self, bytes: usize) -> Result<(), Damage> {
        require!(bytes <= self.bytes, "its constants are too large");
        self.bytes -= bytes;
        Ok(())
    }
}

pub(crate) struct Pool<'a> {
    class: Class<'a>,
    bootstrap_methods: Vec<noak::reader::attributes::BootstrapMethod<'a>>,
    /// By pool index, so that all uses of a name share one allocation.
    names: Vec<OnceLock<Name>>,
}

impl<'a> Pool<'a> {
    pub fn new(class: Class<'a>) -> Result<Self, Damage> {
        let bootstrap_methods = match class.attributes().find_attribute::<BootstrapMethods>(class.pool())? {
            Some(attribute) => attribute.methods().iter().collect::<Result<_, _>>()?,
            None => Vec::new(),
        };
        let last_index = class.pool().iter_indices().last().map_or(0, |(index, _)| index.as_u16());
        let names = (0..=last_index).map(|_| OnceLock::new()).collect();
        Ok(Self { class, bootstrap_methods, names })
    }

    pub fn class_file(&self) -> &Class<'a> {
        &self.class
    }

    pub fn raw(&self) -> &cpool::ConstantPool<'a> {
        self.class.pool()
    }

    pub fn get<I: TryFromItem<'a>>(&self, index: Index<I>) -> Result<&I, Damage> {
        Ok(self.raw().get(index)?)
    }

    pub fn item(&self, index: u16) -> Result<&Item<'a>, Damage> {
        self.get(Index::new(index)?)
    }

    pub fn name(&self, index: Index<cpool::Utf8<'a>>) -> Result<Name, Damage> {
        let text = self.get(index)?.content;
        let slot = &self.names[usize::from(index.as_u16())];
        if let Some(name) = slot.get() {
            return Ok(name.clone());
        }
        let name = match text.to_str() {
            Some(name) => name.into(),
            None => text
                .chars()
                .collect::<Result<String, _>>()
                .map_err(|_| Damage("a name holds an unpaired surrogate".into()))?
                .into(),
        };
        Ok(slot.get_or_init(|| name).clone())
    }

    pub fn class(&self, index: Index<cpool::Class<'a>>) -> Result<Name, Damage> {
        self.class_name(self.get(index)?)
    }

    fn class_name(&self, class: &cpool::Class<'a>) -> Result<Name, Damage> {
        let name = self.name(class.name)?;
        let valid = if name.starts_with('[') { is_field_descriptor(&name) } else { is_class_name(&name) };
        require!(valid, "illegal class name {name:?}");
        Ok(name)
    }

    pub fn field_descriptor(&self, index: Index<cpool::Utf8<'a>>) -> Result<Name, Damage> {
        let descriptor = self.name(index)?;
        require!(is_field_descriptor(&descriptor), "illegal field descriptor {descriptor:?}");
        Ok(descriptor)
    }

    pub fn method_descriptor(&self, index: Index<cpool::Utf8<'a>>) -> Result<Name, Damage> {
        let descriptor = self.name(index)?;
        require!(is_method_descriptor(&descriptor), "illegal method descriptor {descriptor:?}");
        Ok(descriptor)
    }

    pub fn field(&self, index: u16) -> Result<MemberRef, Damage> {
        let field: &cpool::FieldRef = self.get(Index::new(index)?)?;
        let member = self.get(field.name_and_type)?;
        Ok(MemberRef {
            class: self.class(field.class)?,
            name: self.name(member.name)?,
            descriptor: self.field_descriptor(member.descriptor)?,
            on_interface: false,
        })
    }

    pub fn method(&self, index: u16) -> Result<MemberRef, Damage> {
        let (class, member, on_interface) = match self.item(index)? {
            Item::MethodRef(method) => (method.class, method.name_and_type, false),
            Item::InterfaceMethodRef(method) => (method.class, method.name_and_type, true),
            _ => return Err(Damage(format!("constant {index} is not a method"))),
        };
        let member = self.get(member)?;
        Ok(MemberRef {
            class: self.class(class)?,
            name: self.name(member.name)?,
            descriptor: self.method_descriptor(member.descriptor)?,
            on_interface,
        })
    }

    pub fn has_text(&self, is_wanted: impl Fn(&[u8]) -> bool) -> bool {
        self.raw().iter().any(|item| matches!(item, Item::Utf8(text) if is_wanted(text.content.as_bytes())))
    }

    /// A loadable entry, or a `Utf8` entry as a string: what annotations refer to.
    pub fn annotation_constant(&self, index: u16, allowance: &mut Allowance) -> Result<Constant, Damage> {
        match self.item(index)? {
            Item::Utf8(text) => string(text.content, allowance),
            _ => self.constant(index, allowance),
        }
    }

    /// An entry that `ldc` can push.
    pub fn constant(&self, index: u16, allowance: &mut Allowance) -> Result<Constant, Damage> {
        allowance.spend(size_of::<CallSite>())?;
        Ok(match self.item(index)? {
            Item::Integer(number) => Constant::Int(number.value),
            Item::Long(number) => Constant::Long(number.value),
            Item::Float(number) => Constant::Float(number.value),
            Item::Double(number) => Constant::Double(number.value),
            Item::String(text) => string(self.get(text.string)?.content, allowance)?,
            Item::Class(class) => Constant::Class(self.class_name(class)?),
            Item::MethodType(method) => Constant::MethodType(self.method_descriptor(method.descriptor)?),
            Item::MethodHandle(handle) => Constant::MethodHandle(self.handle(handle)?),
            Item::Dynamic(dynamic) => {
                let member = self.get(dynamic.name_and_type)?;
                let (name, descriptor) = (self.name(member.name)?, self.field_descriptor(member.descriptor)?);
                let site = self.bootstrapped(dynamic.bootstrap_method_attr, name, descriptor, allowance)?;
                Constant::Dynamic(Box::new(site))
            }
            _ => return Err(Damage(format!("constant {index} is not loadable"))),
        })
    }

    pub fn call_site(
        &self,
        index: Index<cpool::InvokeDynamic<'a>>,
        allowance: &mut Allowance,
    ) -> Result<CallSite, Damage> {
        let site = self.get(index)?;
        let member = self.get(site.name_and_type)?;
        let (name, descriptor) = (self.name(member.name)?, self.method_descriptor(member.descriptor)?);
        self.bootstrapped(site.bootstrap_method_attr, name, descriptor, allowance)
    }

    fn bootstrapped(
        &self,
        bootstrap: u16,
        name: Name,
        descriptor: Name,
        allowance: &mut Allowance,
    ) -> Result<CallSite, Damage> {
        let method = self.bootstrap_methods.get(usize::from(bootstrap));
        let method = method.ok_or_else(|| Damage(format!("there is no bootstrap method {bootstrap}")))?;
        require!(allowance.nesting < MAX_NESTING, "dynamic constants nest more than {MAX_NESTING} deep");
        allowance.nesting += 1;
        let arguments = method.arguments().iter().map(|argument| self.constant(argument?.as_u16(), allowance));
        let arguments = arguments.collect::<Result<_, _>>()?;
        allowance.nesting -= 1;
        Ok(CallSite { bootstrap: self.handle(self.get(method.method_ref())?)?, arguments, name, descriptor })
    }

    fn handle(&self, handle: &cpool::MethodHandle<'a>) -> Result<MethodHandle, Damage> {
        let target = handle.reference.as_u16();
        let (kind, member) = match handle.kind {
            MethodKind::GetField => (HandleKind::GetField, self.field(target)),
            MethodKind::GetStatic => (HandleKind::GetStatic, self.field(target)),
            MethodKind::PutField => (HandleKind::PutField, self.field(target)),
            MethodKind::PutStatic => (HandleKind::PutStatic, self.field(target)),
            MethodKind::InvokeVirtual => (HandleKind::InvokeVirtual, self.method(target)),
            MethodKind::InvokeStatic => (HandleKind::InvokeStatic, self.method(target)),
            MethodKind::InvokeSpecial => (HandleKind::InvokeSpecial, self.method(target)),
            MethodKind::NewInvokeSpecial => (HandleKind::NewInvokeSpecial, self.method(target)),
            MethodKind::InvokeInterface => (HandleKind::InvokeInterface, self.method(target)),
        };
        Ok(MethodHandle { kind, member: member? })
    }
}

fn string(text: &MStr, allowance: &mut Allowance) -> Result<Constant, Damage> {
    allowance.spend(2 * text.len())?;
    let mut units = Vec::with_capacity(text.len());
    for character in text.chars() {
        match character {
            Ok(character) => units.extend_from_slice(character.encode_utf16(&mut [0; 2])),
            Err(surrogate) => units.push(surrogate as u16),
        }
    }
    Ok(Constant::String(units.into()))
}
