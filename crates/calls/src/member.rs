//! A constructor, method or field as a caller uses it.

use crate::{Catalog, Class, Entry};
use beanproof_classes::{Access, FieldType, MethodInfo, MethodType, Name};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum MemberKind {
    Constructor,
    GetStatic,
    Static,
    Instance,
    PutField,
    PutStatic,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub kind: MemberKind,
    /// The class through which it is used, which may inherit it.
    pub class: Name,
    pub name: Name,
    pub descriptor: Name,
    /// Whether source code needs exact argument types to choose it.
    pub is_overloaded: bool,
    /// Whether source code may see another result type than the descriptor's.
    pub is_generic: bool,
    /// `Exception` or `Throwable`, if it has a `throws` clause.
    pub throws: Option<Name>,
    /// The class that its result is cast to.
    pub cast: Option<Name>,
    /// Whether it is a constructor whose first argument is the enclosing object.
    pub is_inner: bool,
}

/// One use of a member. A receiver is the first argument, unless the step is part of a sequence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step<T> {
    pub member: Member,
    pub arguments: Vec<T>,
}

impl Member {
    /// One about which source code needs to know nothing more.
    pub fn plain(kind: MemberKind, class: Name, name: Name, descriptor: Name) -> Self {
        let (is_overloaded, is_generic, throws, cast, is_inner) = Default::default();
        Self { kind, class, name, descriptor, is_overloaded, is_generic, throws, cast, is_inner }
    }

    pub fn has_receiver(&self) -> bool {
        matches!(self.kind, MemberKind::Instance | MemberKind::PutField)
    }

    /// Without the receiver.
    pub fn parameters(&self) -> Vec<FieldType> {
        match self.kind {
            MemberKind::GetStatic => Vec::new(),
            MemberKind::PutField | MemberKind::PutStatic => FieldType::parse(&self.descriptor).into_iter().collect(),
            _ => MethodType::parse(&self.descriptor).map_or(Vec::new(), |method| method.parameters),
        }
    }

    /// The receiver first.
    pub fn argument_types(&self) -> Vec<FieldType> {
        let receiver = self.has_receiver().then(|| FieldType::Reference(self.class.clone()));
        receiver.into_iter().chain(self.parameters()).collect()
    }

    pub fn result(&self) -> Option<FieldType> {
        match self.kind {
            _ if let Some(class) = &self.cast => Some(FieldType::Reference(class.clone())),
            MemberKind::Constructor => Some(FieldType::Reference(self.class.clone())),
            MemberKind::GetStatic => FieldType::parse(&self.descriptor),
            MemberKind::PutField | MemberKind::PutStatic => None,
            MemberKind::Static | MemberKind::Instance => MethodType::parse(&self.descriptor)?.result,
        }
    }
}

impl Catalog {
    /// `method`, as it is used through `class`.
    pub(crate) fn member(&self, class: &Rc<Class>, method: &Entry) -> Member {
        let info = method.info();
        let arity = |descriptor: &str| MethodType::parse(descriptor).map(|method| method.parameters.len());
        let lineage = if method.is_constructor() { vec![class.clone()] } else { self.lineage(class) };
        let is_rival = |other: &MethodInfo| {
            other.name == info.name
                && other.descriptor != info.descriptor
                && (other.access.has(Access::VARARGS) || arity(&other.descriptor) == arity(&info.descriptor))
        };
        let is_exception = |thrown: &Name| self.is_subtype(thrown, "java/lang/Exception");
        let widest = if info.exceptions.iter().all(is_exception) { "Exception" } else { "Throwable" };
        Member {
            kind: match method.has(Access::STATIC) {
                _ if method.is_constructor() => MemberKind::Constructor,
                true => MemberKind::Static,
                false => MemberKind::Instance,
            },
            class: class.name().clone(),
            name: info.name.clone(),
            descriptor: info.descriptor.clone(),
            is_overloaded: lineage.iter().any(|class| class.file.methods.iter().any(is_rival)),
            is_generic: info.metadata.signature.is_some(),
            throws: (!info.exceptions.is_empty()).then(|| widest.into()),
            cast: None,
            is_inner: method.is_constructor() && class.is_inner(),
        }
    }
}
