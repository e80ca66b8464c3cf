//! Gives each type variable one type, so that a call is one that compiles and pollutes no heap.

use crate::{Catalog, Class, Entry};
use beanproof_classes::{FieldType, Name, Signature, Type};

const OBJECT: &str = "java/lang/Object";

#[derive(Clone, Default)]
pub struct Bindings(Vec<(Name, Type)>);

pub fn signature_of(class: &Class) -> Signature {
    class.file.metadata.signature.as_deref().and_then(Signature::parse).unwrap_or_default()
}

/// The class with its own variables as arguments.
pub fn generic_type(class: &Class) -> Type {
    let variables = signature_of(class).variables.into_iter().map(|(name, _)| Type::Variable(name));
    Type::Class(class.name().clone(), variables.collect())
}

/// The generic signature, unless that leaves out parameters which the compiler added.
pub fn method_signature(method: &Entry) -> Signature {
    let erased = Signature::parse(&method.info().descriptor).unwrap_or_default();
    let generic = method.info().metadata.signature.as_deref().and_then(Signature::parse);
    generic.filter(|generic| generic.types.len() == erased.types.len()).unwrap_or(erased)
}

/// A plain type that meets `bounds`.
fn typical(bounds: &[Type]) -> Type {
    let is_plain = |bound: &&Type| matches!(bound, Type::Class(name, _) if matches!(&**name, OBJECT | "java/lang/Comparable" | "java/io/Serializable"));
    match bounds.iter().find(|bound| !is_plain(bound)) {
        None => Type::raw("java/lang/String"),
        Some(Type::Class(name, _)) => Type::raw(match &**name {
            "java/lang/Number" => "java/lang/Integer",
            "java/lang/Enum" => "java/util/concurrent/TimeUnit",
            other => other,
        }),
        Some(other) => other.clone(),
    }
}

impl Bindings {
    fn get(&self, variable: &str) -> Option<&Type> {
        self.0.iter().find(|(name, _)| **name == *variable).map(|(_, meaning)| meaning)
    }

    pub fn apply(&self, generic: &Type) -> Type {
        generic.substituted(&|variable| self.get(variable).cloned().unwrap_or_else(|| Type::raw(OBJECT)))
    }

    /// Binds those of `variables` that are still free.
    fn declare(&mut self, variables: &[(Name, Vec<Type>)]) {
        for (name, bounds) in variables {
            if self.get(name).is_none() {
                self.0.push((name.clone(), self.apply(&typical(bounds))));
            }
        }
    }

    /// Binds the free variables of `class`, and gives its type.
    pub fn declare_class(&mut self, class: &Class) -> Type {
        self.declare(&signature_of(class).variables);
        self.apply(&generic_type(class))
    }

    /// Binds the free variables of `method`, and gives its parameters' types.
    pub fn parameters(&mut self, catalog: &Catalog, method: &Entry) -> Vec<Type> {
        let signature = method_signature(method);
        self.declare(&signature.variables);
        let erased = Signature::parse(&method.info().descriptor).unwrap_or_default().types;
        signature.types.iter().zip(erased).map(|(generic, erased)| self.within(catalog, generic, erased)).collect()
    }

    /// `generic` with its variables bound, unless that is no subtype of its erasure.
    pub fn within(&self, catalog: &Catalog, generic: &Type, erased: Type) -> Type {
        let bound = self.apply(generic);
        match (bound.erased(), erased.erased()) {
            (FieldType::Reference(own), FieldType::Reference(limit)) if catalog.is_subtype(&own, &limit) => bound,
            _ => erased,
        }
    }

    /// The bindings under which a value of the type `given` is a `class<arguments>`, if there are any.
    pub fn fitting(catalog: &Catalog, given: &Type, class: &str, arguments: &[Type]) -> Option<Self> {
        let mut bindings = Self::default();
        // A raw type fits anywhere.
        let own = arguments_as(catalog, given, class, 0).unwrap_or_default();
        own.iter().zip(arguments).all(|(own, wanted)| bindings.unify(own, wanted)).then_some(bindings)
    }

    /// What `given` makes of the variables of its supertype `class`.
    pub fn inherited(catalog: &Catalog, given: &Type, class: &Class) -> Self {
        let variables = signature_of(class).variables.into_iter().map(|(name, _)| name);
        Self(variables.zip(arguments_as(catalog, given, class.name(), 0).unwrap_or_default()).collect())
    }

    fn unify(&mut self, generic: &Type, wanted: &Type) -> bool {
        match (generic, wanted) {
            // It may stand for `?`.
            (_, Type::Class(name, _)) if &**name == OBJECT => true,
            (Type::Variable(name), _) => match self.get(name) {
                Some(bound) => bound == wanted,
                None => {
                    self.0.push((name.clone(), wanted.clone()));
                    true
                }
            },
            (Type::Class(name, own), Type::Class(other, others)) => {
                name == other && own.iter().zip(others).all(|(own, wanted)| self.unify(own, wanted))
            }
            (Type::Array(own), Type::Array(wanted)) => self.unify(own, wanted),
            _ => generic == wanted,
        }
    }
}

/// The type arguments that `given` passes to its supertype `class`.
fn arguments_as(catalog: &Catalog, given: &Type, class: &str, depth: u32) -> Option<Vec<Type>> {
    const DEEPEST_HIERARCHY: u32 = 32;
    let Type::Class(name, arguments) = given else { return None };
    if **name == *class {
        return Some(arguments.clone());
    }
    let own = catalog.class(name).filter(|_| depth < DEEPEST_HIERARCHY)?;
    let signature = signature_of(&own);
    let bindings = Bindings(signature.variables.into_iter().map(|(name, _)| name).zip(arguments.clone()).collect());
    let raw = own.file.super_name.iter().chain(&own.file.interfaces).map(|parent| Type::raw(parent));
    let mut parents = signature.types.iter().map(|parent| bindings.apply(parent)).chain(raw);
    let parent = parents.find(|parent| matches!(parent, Type::Class(name, _) if catalog.is_subtype(name, class)))?;
    arguments_as(catalog, &parent, class, depth + 1)
}
