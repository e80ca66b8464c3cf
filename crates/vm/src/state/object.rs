//! An object on the heap.

use super::{Array, Frame, Ref, Value};
use crate::link::Class;
use crate::stop::{Step, Stop};
use crate::text::{Builder, Text};
use beanproof_term::Term;
use std::rc::Rc;

#[derive(Clone)]
pub struct Object {
    pub class: &'static Class,
    pub contents: Contents,
    pub role: Role,
    /// When this holds, the object stands for the one shared object of its class and value: a pooled string or a
    /// cached box. Two such objects are the same reference exactly if their values are equal.
    pub shared_if: Option<Term>,
    /// The identity hash code, once the program has seen it.
    pub identity_hash: Option<Term>,
    /// Whether this stands for any of several objects: equal strings or boxes, or the members of a crowd.
    pub is_vague: bool,
    /// Whether a container may hold a hash code that was made from this object's reference, which must then not change.
    pub is_pinned: bool,
}

#[derive(Clone)]
pub enum Contents {
    Fields(Box<[Value]>),
    Array(Array),
}

/// What the machine knows of an object besides its fields.
#[derive(Clone)]
pub enum Role {
    Plain,
    /// The `java.lang.Class` of a class.
    Mirror(&'static Class),
    /// A string with symbolic content. Its `value` is null until JDK code reads it.
    Text(Text),
    /// A string builder whose `value` and `coder` are stale until JDK code touches them.
    Builder(Rc<Builder>),
    /// A throwable, with the frames that were active when it was made, innermost first.
    Trace(Rc<[Frame]>),
    /// A hash container whose order follows identity hash codes, which were fixed for its look-ups.
    Unordered,
    /// Any one object of a crowd.
    Member,
    /// An object that was there before a checked call, so that an argument or a field may be it.
    Exposed,
    /// A weak or soft reference of the program's, which the collector may clear.
    Clearable,
    /// A `java.util.Random` that the program has not seeded.
    Unseeded,
    /// A hash container with an iterator that will see keys that are added later.
    Traversed,
    /// A `BufferedReader` that has read a line of the world's in one step.
    ReadAhead,
}

impl Object {
    pub fn new(class: &'static Class, contents: Contents) -> Self {
        Self {
            class,
            contents,
            role: Role::Plain,
            shared_if: None,
            identity_hash: None,
            is_vague: false,
            is_pinned: false,
        }
    }

    /// An instance whose fields have their default values.
    pub fn instance(class: &'static Class) -> Self {
        Self::new(class, Contents::Fields(class.blank_instance.clone()))
    }

    #[inline(always)]
    pub fn fields(&self) -> Option<&[Value]> {
        if let Contents::Fields(fields) = &self.contents { Some(fields) } else { None }
    }

    #[inline(always)]
    pub fn as_array(&self) -> Option<&Array> {
        if let Contents::Array(array) = &self.contents { Some(array) } else { None }
    }

    #[inline]
    pub fn field(&self, slot: usize) -> Step<Value> {
        self.fields().and_then(|fields| fields.get(slot).copied()).ok_or_else(|| self.lacks("that field"))
    }

    #[inline]
    pub fn set_field(&mut self, slot: usize, value: Value) -> Step {
        match &mut self.contents {
            Contents::Fields(fields) if slot < fields.len() => fields[slot] = value,
            _ => return Err(self.lacks("that field")),
        }
        Ok(())
    }

    #[inline]
    pub fn array(&self) -> Step<&Array> {
        self.as_array().ok_or_else(|| self.lacks("elements"))
    }

    #[inline]
    pub fn array_mut(&mut self) -> Step<&mut Array> {
        match &mut self.contents {
            Contents::Array(array) => Ok(array),
            Contents::Fields(_) => Err(Stop::bug(format!("a {} has no elements", self.class.name))),
        }
    }

    pub fn visit_references(&self, mut visit: impl FnMut(Ref)) {
        match &self.contents {
            Contents::Array(array) => array.visit_references(visit),
            Contents::Fields(fields) => {
                for field in fields {
                    if let Value::Ref(reference) = field {
                        visit(*reference);
                    }
                }
            }
        }
    }

    #[cold]
    fn lacks(&self, what: &str) -> Stop {
        Stop::bug(format!("a {} does not have {what}", self.class.name))
    }
}
