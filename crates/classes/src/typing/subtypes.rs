//! Assignability as a JVM's verifier sees it (JVMS 4.10.1.2).

use crate::{Access, ClassPath, FieldType, Name};
use rustc_hash::FxHashMap;
use std::sync::{Mutex, PoisonError};

const OBJECT: &str = "java/lang/Object";
/// Ends the walk up a hierarchy that has a cycle.
const DEEPEST_HIERARCHY: usize = 1_000;

#[derive(Clone)]
enum Ancestry {
    /// It cannot be loaded.
    Unknown,
    Interface,
    Extends(Option<Name>),
}

/// Of the classes that have been asked about.
#[derive(Default)]
pub(crate) struct Superclasses(Mutex<FxHashMap<Name, Ancestry>>);

impl ClassPath {
    /// Anything is assignable to an interface, since `invokeinterface` checks its receiver.
    pub(super) fn may_assign(&self, from: &str, to: &str) -> bool {
        if from == to || to == OBJECT {
            return true;
        }
        let component = |array: &str| array.strip_prefix('[').and_then(FieldType::parse);
        match (component(from), component(to)) {
            (Some(FieldType::Reference(from)), Some(FieldType::Reference(to))) => self.may_assign(&from, &to),
            (_, Some(_)) => false,
            _ if !matches!(self.ancestry(to), Ancestry::Extends(_)) => true,
            (Some(_), None) => false,
            (None, None) => self.may_extend(from.into(), to),
        }
    }

    fn may_extend(&self, mut class: Name, ancestor: &str) -> bool {
        for _ in 0..DEEPEST_HIERARCHY {
            match self.ancestry(&class) {
                Ancestry::Extends(Some(superclass)) if *superclass != *ancestor => class = superclass,
                Ancestry::Extends(Some(_)) | Ancestry::Unknown => break,
                Ancestry::Extends(None) | Ancestry::Interface => return false,
            }
        }
        true
    }

    fn ancestry(&self, class: &str) -> Ancestry {
        let mut known = self.superclasses.0.lock().unwrap_or_else(PoisonError::into_inner);
        let read = || match self.load(class) {
            Ok(Some((file, _))) if file.access.has(Access::INTERFACE) => Ancestry::Interface,
            Ok(Some((file, _))) => Ancestry::Extends(file.super_name),
            Ok(None) | Err(_) => Ancestry::Unknown,
        };
        known.entry(class.into()).or_insert_with(read).clone()
    }
}
