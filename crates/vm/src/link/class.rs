//! A loaded class, and its fields.

use super::Method;
use crate::state::{Ref, Value};
use crate::stop::{Step, Stop};
use beanproof_classes::{Access, ClassFile, ClassPath, Code, FieldInfo, FieldType, MethodInfo, Name};
use beanproof_lang::Primitive;
use rustc_hash::FxHashMap;
use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Jdk,
    /// The program or one of its libraries.
    Program,
    /// beanproof's own Java code and the classes that it makes at run time. Access is not checked, and stack traces
    /// leave them out.
    Support,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Instance,
    Array {
        component: &'static Class,
    },
    /// `None` is `void`.
    Primitive(Option<Primitive>),
}

pub struct Class {
    /// The position among the loader's classes.
    pub id: usize,
    /// An internal name, or the keyword of a primitive type.
    pub name: Name,
    pub file: ClassFile,
    pub origin: Origin,
    pub shape: Shape,
    pub superclass: Option<&'static Class>,
    pub interfaces: Vec<&'static Class>,
    /// Every superclass and superinterface, direct or not.
    pub supertypes: Vec<&'static Class>,
    /// The class in which a lambda was written, if this is the lambda's class.
    pub host: Option<&'static Class>,
    pub blank_instance: Box<[Value]>,
    /// Whether the JVM may call a `finalize` method of the program's on an instance.
    pub has_finalizer: bool,
    /// The object that holds the static fields, after a first slot for the progress of initialization.
    pub statics: Ref,
    pub mirror: Ref,
    /// Where its code is checked before it runs, if this is a class of the program's.
    pub(super) checked_on: Option<Arc<ClassPath>>,
    pub(super) members: OnceCell<(Vec<Field>, Vec<Method>)>,
    pub(super) array_class: OnceCell<&'static Class>,
    /// The method that a virtual call selects, by the address of the resolved method.
    pub(super) selected: RefCell<FxHashMap<usize, &'static Method>>,
}

pub struct Field {
    pub class: &'static Class,
    pub info: &'static FieldInfo,
    pub field_type: FieldType,
    /// The position in an instance or among the statics.
    pub slot: usize,
}

impl Field {
    #[inline]
    pub fn is_static(&self) -> bool {
        self.info.access.has(Access::STATIC)
    }

    #[inline]
    pub fn primitive(&self) -> Option<Primitive> {
        self.field_type.primitive()
    }
}

impl PartialEq for Class {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Class {
    /// The interpreter takes the types of operands for granted, so ill-typed code must not reach it.
    pub(super) fn check_types(&self, method: &MethodInfo, code: &Code) -> Step {
        let Some(class_path) = &self.checked_on else { return Ok(()) };
        class_path.check_types(&self.file, method, code).map_err(|cause| Stop::linkage("VerifyError", cause))
    }

    /// What is assembled for a call site is ill-typed if the site's arguments do not fit its descriptor.
    pub(super) fn check_call_site(&self, assembled: &Self) -> Step {
        let Some(class_path) = &self.checked_on else { return Ok(()) };
        // A lambda's factory runs no constructor, and only stores what it is given.
        let is_factory = |method: &Method| assembled.host.is_some() && method.has(Access::STATIC);
        assembled.methods().iter().filter(|method| !is_factory(method)).try_for_each(|method| {
            let checked = class_path.check_types(&assembled.file, method.info, &method.body()?.code);
            checked.map_err(|cause| Stop::linkage("BootstrapMethodError", cause))
        })
    }

    /// In the order of the class file.
    pub fn fields(&self) -> &[Field] {
        self.members.get().map_or(&[], |(fields, _)| fields)
    }

    /// In the order of the class file.
    pub fn methods(&self) -> &[Method] {
        self.members.get().map_or(&[], |(_, methods)| methods)
    }

    pub fn declared_method(&self, name: &str, descriptor: &str) -> Option<&Method> {
        self.methods().iter().find(|method| *method.info.name == *name && *method.info.descriptor == *descriptor)
    }

    /// A field of this class or a superclass, for natives. A field of the program's never hides one of the JDK's.
    pub fn field_named(&'static self, name: &str) -> Step<&'static Field> {
        let mut fields = self.lineage().filter(|class| class.origin != Origin::Program).flat_map(Class::fields);
        fields
            .find(|field| *field.info.name == *name)
            .ok_or_else(|| Stop::unsupported(format!("a {self} without `{name}`")))
    }

    /// This class and its superclasses, in that order.
    pub fn lineage(&'static self) -> impl Iterator<Item = &'static Class> {
        std::iter::successors(Some(self), |class| class.superclass)
    }

    pub fn is_interface(&self) -> bool {
        self.file.access.has(Access::INTERFACE)
    }

    pub fn is_instance_class(&self) -> bool {
        matches!(self.shape, Shape::Instance)
    }

    pub fn component(&self) -> Option<&'static Class> {
        match self.shape {
            Shape::Array { component } => Some(component),
            _ => None,
        }
    }

    pub fn primitive(&self) -> Option<Primitive> {
        match self.shape {
            Shape::Primitive(primitive) => primitive,
            _ => None,
        }
    }

    /// Whether an instance of this class can be cast to `target`.
    #[inline]
    pub fn is_subtype_of(&self, target: &Class) -> bool {
        self == target
            || match (self.shape, target.shape) {
                (Shape::Array { component }, Shape::Array { component: wanted }) => component.is_subtype_of(wanted),
                _ => self.supertypes.contains(&target),
            }
    }

    /// Whether this is the class or interface `name`, or a subtype of it.
    pub fn extends(&self, name: &str) -> bool {
        *self.name == *name || self.supertypes.iter().any(|supertype| *supertype.name == *name)
    }

    pub fn package(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |(package, _)| package)
    }

    pub fn descriptor(&self) -> String {
        match self.shape {
            Shape::Instance => format!("L{};", self.name),
            Shape::Array { .. } => self.name.to_string(),
            Shape::Primitive(primitive) => primitive.map_or('V', Primitive::descriptor).into(),
        }
    }
}

/// The binary name, as `Class.getName` gives it.
impl std::fmt::Display for Class {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.name.replace('/', "."))
    }
}
