//! The classes that are being checked, and those that they need: who extends whom, and what makes what.

use crate::frameworks;
use beanproof_classes::{
    Access, ClassError, ClassFile, ClassPath, Code, FieldType, MethodInfo, MethodType, Name, Origin, Remarks,
    is_symbolic, method_id,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

/// A proof takes an object to be of each of up to this many classes in turn.
const MOST_CASES: usize = 12;

pub struct Class {
    pub file: ClassFile,
    pub origin: Origin,
    remarks: OnceCell<Vec<Remarks>>,
    bodies: Vec<OnceCell<Option<Code>>>,
}

/// A method of a class.
#[derive(Clone)]
pub struct Entry {
    pub class: Rc<Class>,
    pub index: usize,
}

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

impl Class {
    pub fn name(&self) -> &Name {
        &self.file.name
    }

    pub fn package(&self) -> &str {
        self.name().rsplit_once('/').map_or("", |(package, _)| package)
    }

    pub fn has(&self, flags: u16) -> bool {
        self.file.access.has(flags)
    }

    pub fn is_concrete(&self) -> bool {
        !self.has(Access::INTERFACE | Access::ABSTRACT)
    }

    pub fn methods(self: &Rc<Self>) -> impl Iterator<Item = Entry> + use<> {
        let class = self.clone();
        (0..self.file.methods.len()).map(move |index| Entry { class: class.clone(), index })
    }

    /// Whether its constructors take an enclosing instance.
    pub fn is_inner(&self) -> bool {
        self.file.inner_classes.iter().any(|row| row.inner == *self.name() && !row.access.has(Access::STATIC))
    }

    /// Whether source code in `package` can name it.
    pub fn is_visible_in(&self, package: &str) -> bool {
        let is_visible =
            |access: Access| access.has(Access::PUBLIC) || !access.has(Access::PRIVATE) && self.package() == package;
        // The table of a nested class also lists the classes around it.
        let mut around = self.file.inner_classes.iter().filter(|row| {
            self.name().strip_prefix(&*row.inner).is_some_and(|rest| rest.is_empty() || rest.starts_with('$'))
        });
        is_visible(self.file.access) && around.all(|row| row.outer.is_some() && is_visible(row.access))
    }
}

impl Entry {
    pub fn info(&self) -> &MethodInfo {
        &self.class.file.methods[self.index]
    }

    pub fn has(&self, flags: u16) -> bool {
        self.info().access.has(flags)
    }

    pub fn is_constructor(&self) -> bool {
        &*self.info().name == "<init>"
    }

    /// `pkg.Class#name(int,java.lang.String)`
    pub fn id(&self) -> String {
        method_id(self.class.name(), &self.info().name, &self.info().descriptor)
    }

    /// `None` without a body, or with one that the machine will refuse.
    pub fn code(&self) -> Option<&Code> {
        self.class.bodies[self.index].get_or_init(|| self.class.file.code(self.index).ok().flatten()).as_ref()
    }

    pub fn remarks(&self) -> &Remarks {
        let none = || vec![Remarks::default(); self.class.file.methods.len()];
        &self.class.remarks.get_or_init(|| self.class.file.method_remarks().unwrap_or_else(|_| none()))[self.index]
    }

    pub fn result(&self) -> Option<FieldType> {
        MethodType::parse(&self.info().descriptor)?.result
    }

    /// Whether it has a body that someone wrote.
    pub fn is_written(&self) -> bool {
        let MethodInfo { name, descriptor, .. } = self.info();
        let is_of_enum = self.class.has(Access::ENUM)
            && self.has(Access::STATIC)
            && (&**name == "values" && descriptor.starts_with("()")
                || &**name == "valueOf" && descriptor.starts_with("(Ljava/lang/String;)"));
        let is_of_record = || {
            self.class.file.record_components.is_some()
                && self.code().is_some_and(|code| {
                    code.call_sites
                        .iter()
                        .any(|site| &*site.bootstrap.member.class == "java/lang/runtime/ObjectMethods")
                })
        };
        !self.has(Access::ABSTRACT | Access::NATIVE | Access::SYNTHETIC)
            && &**name != "<clinit>"
            && !is_of_enum
            && !is_of_record()
    }

    /// Whether a test in its package can call it.
    pub fn is_callable(&self) -> bool {
        !self.has(Access::PRIVATE) && self.class.is_visible_in(self.class.package())
    }

    /// Whether others call it: as a public method, or for a framework, or with inputs that it marks.
    pub fn is_exposed(&self, catalog: &Catalog) -> bool {
        let is_marked = || self.remarks().parameters.iter().any(|annotations| is_symbolic(annotations));
        self.is_callable() && (self.has(Access::PUBLIC) || frameworks::is_handler(catalog, self) || is_marked())
    }

    /// The methods that it calls or makes lambdas of, as its code names them.
    pub fn callees(&self, catalog: &Catalog) -> Vec<Self> {
        let Some(code) = self.code() else { return Vec::new() };
        let lambdas = code.call_sites.iter().flat_map(|site| &site.arguments).filter_map(|argument| match argument {
            beanproof_classes::Constant::MethodHandle(handle) => Some(&handle.member),
            _ => None,
        });
        let in_inputs = code.methods.iter().chain(lambdas).filter(|called| catalog.is_input(&called.class));
        in_inputs.filter_map(|called| catalog.method(&called.class, &called.name, &called.descriptor)).collect()
    }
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
        let class = self.class_path.load(name)?.map(|(file, origin)| {
            let bodies = file.methods.iter().map(|_| OnceCell::new()).collect();
            Rc::new(Class { file, origin, remarks: OnceCell::new(), bodies })
        });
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
