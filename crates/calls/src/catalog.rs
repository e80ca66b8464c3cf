//! The classes that are being checked, and those that they need: who extends whom, and what makes what.

use crate::{Class, Entry};
use beanproof_classes::{Access, ClassError, ClassPath, FieldType, Name, Origin};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

/// A proof takes an object to be of each of up to this many classes in turn.
const MOST_CASES: usize = 12;

pub struct Catalog {
    pub class_path: Arc<ClassPath>,
    classes: RefCell<FxHashMap<Name, Option<Rc<Class>>>>,
    /// Sorted by name.
    pub inputs: Vec<Rc<Class>>,
    input_names: FxHashSet<Name>,
    /// The inputs' classes below each class, directly or not.
    subtypes: FxHashMap<Name, Vec<Rc<Class>>>,
    /// The inputs' public methods by the class that they return.
    producers: FxHashMap<Name, Vec<Entry>>,
}

impl Catalog {
    /// A class among `inputs` that cannot be loaded is left out, and returned with the cause.
    pub fn new(class_path: Arc<ClassPath>, inputs: &[Name]) -> (Self, Vec<(Name, ClassError)>) {
        let (classes, input_names, subtypes, producers) = Default::default();
        let mut catalog = Self { class_path, classes, inputs: Vec::new(), input_names, subtypes, producers };
        let mut refused = Vec::new();
        for name in inputs {
            match catalog.load(name) {
                Ok(class) => catalog.inputs.extend(class.filter(|class| class.origin == Origin::Program)),
                Err(cause) => refused.push((name.clone(), cause)),
            }
        }
        for class in catalog.inputs.clone() {
            catalog.input_names.insert(class.name().clone());
            for supertype in catalog.lineage(&class).into_iter().skip(1) {
                catalog.subtypes.entry(supertype.name().clone()).or_default().push(class.clone());
            }
            for method in class.methods().filter(|method| method.has(Access::PUBLIC) && !method.has(Access::SYNTHETIC))
            {
                if let Some(FieldType::Reference(result)) = method.result() {
                    catalog.producers.entry(result).or_default().push(method);
                }
            }
        }
        (catalog, refused)
    }

    fn load(&self, name: &str) -> Result<Option<Rc<Class>>, ClassError> {
        if let Some(known) = self.classes.borrow().get(name) {
            return Ok(known.clone());
        }
        let class = self.class_path.load(name)?.map(|(file, origin)| Rc::new(Class::new(file, origin)));
        self.classes.borrow_mut().insert(name.into(), class.clone());
        Ok(class)
    }

    pub fn class(&self, name: &str) -> Option<Rc<Class>> {
        self.load(name).ok()?
    }

    pub fn is_input(&self, class: &str) -> bool {
        self.input_names.contains(class)
    }

    /// The class and all its supertypes that are there, the nearest first.
    pub fn lineage(&self, class: &Rc<Class>) -> Vec<Rc<Class>> {
        let (mut found, mut next) = (vec![class.clone()], 0);
        while let Some(class) = found.get(next).cloned() {
            for parent in class.file.super_name.iter().chain(&class.file.interfaces).filter_map(|name| self.class(name))
            {
                if !found.iter().any(|known| Rc::ptr_eq(known, &parent)) {
                    found.push(parent);
                }
            }
            next += 1;
        }
        found
    }

    /// Takes internal names, also of arrays.
    pub fn is_subtype(&self, name: &str, of: &str) -> bool {
        let component = |name: &str| name.strip_prefix('[').and_then(FieldType::parse);
        match (component(name), component(of)) {
            _ if name == of || of == "java/lang/Object" => true,
            (Some(FieldType::Reference(own)), Some(FieldType::Reference(wanted))) => self.is_subtype(&own, &wanted),
            (None, None) => {
                self.class(name).is_some_and(|class| self.lineage(&class).iter().any(|own| **own.name() == *of))
            }
            _ => false,
        }
    }

    /// Declared or inherited.
    pub fn method(&self, class: &str, name: &str, descriptor: &str) -> Option<Entry> {
        let declared = |class: &Rc<Class>| {
            let index = class.file.methods.iter().position(|own| *own.name == *name && *own.descriptor == *descriptor);
            index.map(|index| Entry { class: class.clone(), index })
        };
        let class = self.class(class)?;
        declared(&class).or_else(|| self.lineage(&class).iter().find_map(declared))
    }

    pub(crate) fn subtypes(&self, class: &str) -> &[Rc<Class>] {
        self.subtypes.get(class).map_or(&[], Vec::as_slice)
    }

    /// The public methods that are declared to return a supertype of `class`, and that instantiate it or call what does.
    pub(crate) fn hidden_producers(&self, class: &Rc<Class>) -> Vec<Entry> {
        let instantiates = |method: &Entry| method.is_constructor() && method.class.name() == class.name();
        let is_maker = |method: &Entry| {
            let is_helper = |callee: &Entry| !callee.is_constructor() && callee.callees(self).iter().any(instantiates);
            method.callees(self).iter().any(|callee| instantiates(callee) || is_helper(callee))
        };
        let supertypes = self.lineage(class).into_iter().skip(1).filter(|parent| parent.file.super_name.is_some());
        supertypes.flat_map(|parent| self.producers(parent.name())).filter(|method| is_maker(method)).cloned().collect()
    }

    pub(crate) fn producers(&self, class: &str) -> &[Entry] {
        self.producers.get(class).map_or(&[], Vec::as_slice)
    }

    /// The classes that a value of this type can have, if they are few and no subclass comes from outside the inputs.
    /// There are none if one of them inherits fields from the JDK, whose invariants a proof must not make up.
    pub fn cases_of(&self, name: &str) -> Option<Vec<Rc<Class>>> {
        let class = self.class(name).filter(|class| class.origin == Origin::Program)?;
        let family: Vec<_> = std::iter::once(&class).chain(self.subtypes(name)).cloned().collect();
        let is_open_to_lambdas =
            |class: &Rc<Class>| class.has(Access::INTERFACE) && class.file.permitted_subclasses.is_none();
        let has_fields_of_jdk = |class: &Rc<Class>| {
            class.origin == Origin::Jdk
                && &**class.name() != "java/lang/Enum"
                && class.file.fields.iter().any(|field| !field.access.has(Access::STATIC))
        };
        let cases: Vec<_> = family.iter().filter(|class| class.is_concrete()).cloned().collect();
        let is_closed = (self.is_input(name) || class.has(Access::FINAL)) && !family.iter().any(is_open_to_lambdas);
        let is_plain = cases.iter().all(|case| !self.lineage(case).iter().any(has_fields_of_jdk));
        (is_closed && is_plain && (1..=MOST_CASES).contains(&cases.len())).then_some(cases)
    }
}
