//! A constructor, method or field as a caller uses it.

use beanproof_classes::{FieldType, MethodType, Name};
use serde::{Deserialize, Serialize};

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
}

/// One use of a member. A receiver is the first argument, unless the step is part of a sequence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step<T> {
    pub member: Member,
    pub arguments: Vec<T>,
}

impl Member {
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
            MemberKind::Constructor => Some(FieldType::Reference(self.class.clone())),
            MemberKind::GetStatic => FieldType::parse(&self.descriptor),
            MemberKind::PutField | MemberKind::PutStatic => None,
            MemberKind::Static | MemberKind::Instance => MethodType::parse(&self.descriptor)?.result,
        }
    }
}
