//! Loads classes by name, from beanproof's support code, the JDK and the class path.

use super::{Body, Class, ClassSketch, Field, Method, Origin, Shape};
use crate::state::{Ref, Value};
use crate::stop::{Step, Stop};
use beanproof_classes::{Access, ClassFile, ClassPath, FieldType, Name};
use beanproof_lang::Primitive;
use rustc_hash::FxHashMap;
use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::sync::Arc;

const SUPPORT_CLASSES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/classes.rs"));
const OBJECT: &str = "java/lang/Object";

/// Supertypes load by native recursion, so a hierarchy may only be this deep.
const DEEPEST_HIERARCHY: usize = 500;

pub struct Loader {
    pub class_path: Arc<ClassPath>,
    pub(super) by_name: FxHashMap<Name, &'static Class>,
    /// In the order of [`Primitive::ALL`], and then `void`.
    primitives: Vec<&'static Class>,
    classes: Vec<&'static Class>,
    /// The classes whose supertypes are being loaded.
    unfinished: Vec<Name>,
    fixed_references: u32,
    shared_instances: FxHashMap<(usize, i64), Ref>,
    pub(super) functions: FxHashMap<String, &'static Method>,
    /// The classes that code needed and the class path lacks.
    pub missing: BTreeSet<Name>,
}

impl Loader {
    pub fn new(class_path: Arc<ClassPath>) -> Step<Self> {
        let (by_name, primitives, classes, unfinished, shared_instances, functions) = Default::default();
        let mut loader = Self {
            class_path,
            by_name,
            primitives,
            classes,
            unfinished,
            shared_instances,
            functions,
            missing: BTreeSet::new(),
            fixed_references: Ref::RESERVED,
        };
        for primitive in Primitive::ALL.map(Some).into_iter().chain([None]) {
            let file = ClassFile {
                name: primitive.map_or("void", Primitive::keyword).into(),
                access: Access(Access::PUBLIC | Access::FINAL | Access::ABSTRACT),
                ..ClassFile::default()
            };
            let class = loader.lay_out(file, Origin::Jdk, Shape::Primitive(primitive), None)?;
            loader.primitives.push(class);
        }
        Ok(loader)
    }

    /// Indexed by [`Class::id`].
    pub fn classes(&self) -> &[&'static Class] {
        &self.classes
    }

    /// Reserves a reference that is the same in every state.
    pub fn fixed_reference(&mut self) -> Ref {
        self.fixed_references += 1;
        Ref::fixed(self.fixed_references)
    }

    /// The fixed reference of the shared instance of `class` that has this value.
    pub fn fixed_reference_for(&mut self, class: &Class, value: i64) -> Ref {
        if let Some(&known) = self.shared_instances.get(&(class.id, value)) {
            return known;
        }
        let reference = self.fixed_reference();
        self.shared_instances.insert((class.id, value), reference);
        reference
    }

    /// The class of a primitive type, or of `void` for `None`.
    pub fn primitive(&self, primitive: Option<Primitive>) -> &'static Class {
        self.primitives[primitive.map_or(Primitive::ALL.len(), |primitive| primitive as usize)]
    }

    pub fn of_type(&mut self, field_type: &FieldType) -> Step<&'static Class> {
        match field_type {
            FieldType::Primitive(primitive) => Ok(self.primitive(Some(*primitive))),
            FieldType::Reference(name) => self.load(name),
        }
    }

    pub fn load(&mut self, name: &str) -> Step<&'static Class> {
        self.find(name)?.ok_or_else(|| {
            let element = name.strip_suffix(';').and_then(|array| array.trim_start_matches('[').strip_prefix('L'));
            self.missing.insert(element.unwrap_or(name).into());
            Stop::linkage("NoClassDefFoundError", name)
        })
    }

    /// The class with this internal name, if there is one.
    pub fn find(&mut self, name: &str) -> Step<Option<&'static Class>> {
        if let Some(class) = self.by_name.get(name) {
            return Ok(Some(class));
        }
        if let Some(component) = name.strip_prefix('[') {
            let component = match FieldType::parse(component) {
                Some(FieldType::Primitive(primitive)) => Some(self.primitive(Some(primitive))),
                Some(FieldType::Reference(name)) => self.find(&name)?,
                None => None,
            };
            return component.map(|component| self.array_of(component)).transpose();
        }
        if name.starts_with(beanproof_world::PACKAGE) && !matches!(self.class_path.program_bytes(name), Ok(None)) {
            return Err(Stop::unsupported(format!("a class of the program's that is named {name}")));
        }
        let read = match SUPPORT_CLASSES.iter().chain(beanproof_world::CLASSES).find(|(support, _)| *support == name) {
            Some((_, bytes)) => ClassFile::parse(*bytes).map(|file| Some((file, Origin::Support))),
            None => self.class_path.load(name).map(|found| found.map(|(file, origin)| (file, origin.into()))),
        };
        let Some((file, origin)) = read.map_err(|error| Stop::linkage("LinkageError", error))? else {
            return Ok(None);
        };
        let redirected = (origin == Origin::Program).then(|| beanproof_world::redirected(&file)).flatten();
        let file = redirected.and_then(|bytes| ClassFile::parse(bytes).ok()).unwrap_or(file);
        if self.unfinished.contains(&file.name) {
            return Err(Stop::linkage("ClassCircularityError", name));
        }
        if self.unfinished.len() >= DEEPEST_HIERARCHY {
            return Err(Stop::unsupported(format!("a class hierarchy more than {DEEPEST_HIERARCHY} deep")));
        }
        self.unfinished.push(file.name.clone());
        let class = self.lay_out(file, origin, Shape::Instance, None);
        self.unfinished.pop();
        class.map(|class| Some(self.register(class)))
    }

    pub fn array_of(&mut self, component: &'static Class) -> Step<&'static Class> {
        super::method::cached(&component.array_class, || {
            let file = ClassFile {
                name: format!("[{}", component.descriptor()).into(),
                access: Access(component.file.access.0 & Access::PUBLIC | Access::FINAL | Access::ABSTRACT),
                super_name: Some(OBJECT.into()),
                interfaces: vec!["java/lang/Cloneable".into(), "java/io/Serializable".into()],
                ..ClassFile::default()
            };
            let class = self.lay_out(file, component.origin, Shape::Array { component }, None)?;
            Ok(self.register(class))
        })
        .copied()
    }

    /// Defines a class that was assembled at run time, under a name from [`Self::unique_name`].
    pub fn define(&mut self, sketch: ClassSketch, host: Option<&'static Class>) -> Step<&'static Class> {
        let class = self.lay_out(sketch.file, Origin::Support, Shape::Instance, host)?;
        for (method, code) in class.methods().iter().zip(sketch.bodies) {
            method.body.get_or_init(|| Box::new(Body::new(class, code)));
        }
        Ok(self.register(class))
    }

    /// A class name that starts with `stem`, and that no class file can have.
    pub fn unique_name(&mut self, stem: &str) -> Name {
        format!("{stem}.{}", self.fixed_reference().number()).into()
    }

    /// Whether beanproof's support code has this class.
    pub fn supports(name: &str) -> bool {
        SUPPORT_CLASSES.iter().any(|(support, _)| *support == name)
    }

    fn register(&mut self, class: &'static Class) -> &'static Class {
        self.by_name.insert(class.name.clone(), class);
        class
    }

    fn lay_out(
        &mut self,
        file: ClassFile,
        origin: Origin,
        shape: Shape,
        host: Option<&'static Class>,
    ) -> Step<&'static Class> {
        let superclass = file.super_name.as_ref().map(|name| self.load(name)).transpose()?;
        let interfaces = file.interfaces.iter().map(|name| self.load(name)).collect::<Step<Vec<_>>>()?;
        let mut supertypes: Vec<&'static Class> = Vec::new();
        for direct in superclass.iter().chain(&interfaces) {
            for supertype in std::iter::once(direct).chain(&direct.supertypes) {
                if !supertypes.contains(supertype) {
                    supertypes.push(supertype);
                }
            }
        }

        let mut blank_instance = superclass.map_or(Vec::new(), |superclass| superclass.blank_instance.to_vec());
        let (mut layout, mut static_slots) = (Vec::new(), 1..);
        for info in &file.fields {
            let field_type = FieldType::parse(&info.descriptor)
                .ok_or_else(|| Stop::linkage("ClassFormatError", format!("{} has a malformed field", file.name)))?;
            let slot = if info.access.has(Access::STATIC) {
                static_slots.next().unwrap_or_default()
            } else {
                blank_instance.push(Value::zero_of(&field_type));
                blank_instance.len() - 1
            };
            layout.push((field_type, slot));
        }

        let declares_finalizer = origin == Origin::Program
            && file.methods.iter().any(|method| &*method.name == "finalize" && &*method.descriptor == "()V");
        let class: &'static Class = Box::leak(Box::new(Class {
            id: self.classes.len(),
            name: file.name.clone(),
            file,
            origin,
            shape,
            superclass,
            interfaces,
            supertypes,
            host,
            blank_instance: blank_instance.into(),
            has_finalizer: declares_finalizer || superclass.is_some_and(|superclass| superclass.has_finalizer),
            statics: self.fixed_reference(),
            mirror: self.fixed_reference(),
            checked_on: (origin == Origin::Program).then(|| self.class_path.clone()),
            members: OnceCell::new(),
            array_class: OnceCell::new(),
            selected: RefCell::default(),
        }));
        let fields = class.file.fields.iter().zip(layout).map(|(info, (field_type, slot))| Field {
            class,
            info,
            field_type,
            slot,
        });
        let methods = (0..class.file.methods.len()).map(|index| Method::new(class, index));
        class.members.get_or_init(|| (fields.collect(), methods.collect()));
        self.classes.push(class);
        Ok(class)
    }
}

impl From<beanproof_classes::Origin> for Origin {
    fn from(origin: beanproof_classes::Origin) -> Self {
        match origin {
            beanproof_classes::Origin::Jdk => Self::Jdk,
            beanproof_classes::Origin::Program => Self::Program,
        }
    }
}
