//! A parsed class file, with its constant pool resolved to names.

use crate::{Constant, Encoded};
use std::sync::Arc;

/// An internal name (`java/lang/String`, `[I`), a member name or a descriptor.
pub type Name = Arc<str>;

/// The `access_flags` of a class or member.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Access(pub u16);

impl Access {
    pub const PUBLIC: u16 = 0x0001;
    pub const PRIVATE: u16 = 0x0002;
    pub const PROTECTED: u16 = 0x0004;
    pub const STATIC: u16 = 0x0008;
    pub const FINAL: u16 = 0x0010;
    pub const SYNCHRONIZED: u16 = 0x0020;
    pub const VARARGS: u16 = 0x0080;
    pub const NATIVE: u16 = 0x0100;
    pub const INTERFACE: u16 = 0x0200;
    pub const ABSTRACT: u16 = 0x0400;
    pub const SYNTHETIC: u16 = 0x1000;
    pub const ENUM: u16 = 0x4000;

    /// Whether any of `flags` is set.
    pub fn has(self, flags: u16) -> bool {
        self.0 & flags != 0
    }
}

/// `Default` is the start of a class that is made at run time.
#[derive(Debug, Default)]
pub struct ClassFile {
    pub major_version: u16,
    pub access: Access,
    pub name: Name,
    pub super_name: Option<Name>,
    pub interfaces: Vec<Name>,
    pub fields: Vec<FieldInfo>,
    pub methods: Vec<MethodInfo>,
    pub source_file: Option<Name>,
    pub nest_host: Option<Name>,
    pub nest_members: Vec<Name>,
    pub inner_classes: Vec<InnerClass>,
    pub enclosing_method: Option<EnclosingMethod>,
    /// Present for a record.
    pub record_components: Option<Vec<RecordComponent>>,
    /// Present for a sealed class.
    pub permitted_subclasses: Option<Vec<Name>>,
    pub metadata: Metadata,
    /// What method bodies are decoded from, on demand.
    pub encoded: Encoded,
}

impl ClassFile {
    /// Where the source sits under a source root: `pkg/Name.java`.
    pub fn source_path(&self) -> String {
        let package = &self.name[..self.name.rfind('/').map_or(0, |slash| slash + 1)];
        match &self.source_file {
            // The attribute is arbitrary text, and must not lead out of the source root.
            Some(file) => format!("{package}{}", file.rsplit(['/', '\\']).next().unwrap_or(file)),
            None => format!("{}.java", top_level(&self.name)),
        }
    }
}

/// The class that this one is nested in, or else itself, going by the internal name.
pub fn top_level(class: &str) -> &str {
    let start = class.rfind('/').map_or(0, |slash| slash + 1);
    let mut dollars = class.match_indices('$').map(|(at, _)| at);
    &class[..dollars.find(|&at| at > start).unwrap_or(class.len())]
}

/// What only reflection reads.
#[derive(Debug, Default)]
pub struct Metadata {
    /// The generic signature.
    pub signature: Option<Name>,
    /// The body of `RuntimeVisibleAnnotations`.
    pub annotations: Option<Box<[u8]>>,
}

#[derive(Debug, Default)]
pub struct FieldInfo {
    pub access: Access,
    pub name: Name,
    pub descriptor: Name,
    pub constant_value: Option<Constant>,
    pub metadata: Metadata,
}

#[derive(Debug, Default)]
pub struct MethodInfo {
    pub access: Access,
    pub name: Name,
    pub descriptor: Name,
    /// The classes of the `throws` clause.
    pub exceptions: Vec<Name>,
    pub metadata: Metadata,
}

#[derive(Debug)]
pub struct InnerClass {
    pub inner: Name,
    pub outer: Option<Name>,
    pub simple_name: Option<Name>,
    pub access: Access,
}

#[derive(Debug)]
pub struct EnclosingMethod {
    pub class: Name,
    /// The name and descriptor, unless the class is declared in an initializer.
    pub method: Option<(Name, Name)>,
}

#[derive(Debug)]
pub struct RecordComponent {
    pub name: Name,
    pub descriptor: Name,
    pub metadata: Metadata,
}
