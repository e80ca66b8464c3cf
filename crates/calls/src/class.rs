//! A class and its methods as a caller sees them. Bodies and annotations are decoded when they are first asked for.

use crate::{Catalog, frameworks};
use beanproof_classes::{
    Access, ClassFile, Code, Constant, FieldType, MethodInfo, MethodType, Name, Origin, Remarks, is_symbolic, method_id,
};
use std::cell::OnceCell;
use std::rc::Rc;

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

impl Class {
    pub(crate) fn new(file: ClassFile, origin: Origin) -> Self {
        let bodies = file.methods.iter().map(|_| OnceCell::new()).collect();
        Self { file, origin, remarks: OnceCell::new(), bodies }
    }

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

    /// Without the receiver.
    pub fn parameters(&self) -> Vec<FieldType> {
        MethodType::parse(&self.info().descriptor).map_or(Vec::new(), |method| method.parameters)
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
            Constant::MethodHandle(handle) => Some(&handle.member),
            _ => None,
        });
        let in_inputs = code.methods.iter().chain(lambdas).filter(|called| catalog.is_input(&called.class));
        in_inputs.filter_map(|called| catalog.method(&called.class, &called.name, &called.descriptor)).collect()
    }
}
