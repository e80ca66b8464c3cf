//! The built-in class loaders and the modules, with no module system behind them.
//!
//! Each is a hollow object: it has its identity and the few fields that are set here. JDK code that touches any other
//! field of one ends the path as unsupported, so it never sees a value that a real JVM would not have.

use super::class::element_class;
use super::{FieldGuard, Reply, Table, reply, unsupported};
use crate::link::{Class, Field, Method, Origin};
use crate::machine::Machine;
use crate::state::{Object, Ref, Value};
use crate::stop::{Step, Stop};
use std::rc::Rc;

const BASE: &str = "java.base";
const MODULE: &str = "java/lang/Module";
const APPLICATION_LOADER: &str = "jdk/internal/loader/ClassLoaders$AppClassLoader";
const PLATFORM_LOADER: &str = "jdk/internal/loader/ClassLoaders$PlatformClassLoader";

pub const NATIVES: Table = &[
    ("java/lang/ClassLoader.getSystemClassLoader", |vm, _, _| reply(vm.application_loader()?)),
    ("jdk/internal/loader/ClassLoaders.appClassLoader", |vm, _, _| reply(vm.application_loader()?)),
    ("java/lang/ClassLoader.getPlatformClassLoader", |vm, _, _| reply(platform_loader(vm)?)),
    ("jdk/internal/loader/ClassLoaders.platformClassLoader", |vm, _, _| reply(platform_loader(vm)?)),
    // Without these, the JDK would find no modules and no services, where a JVM has some.
    ("java/lang/ModuleLayer.boot", unsupported),
    ("java/util/ServiceLoader.<init>", unsupported),
    ("java/lang/Module.implIsExportedOrOpen", is_exported_or_open),
];

pub fn guard(field: &Field) -> Option<FieldGuard> {
    match (&*field.class.name, &*field.info.name) {
        _ if field.is_static() => None,
        ("java/lang/Class", "classLoader") => Some(|vm, mirror, _| {
            let class = vm.mirrored(mirror.into())?;
            Ok(Some(loader_of(vm, class)?.into()))
        }),
        ("java/lang/Class", "module") => Some(|vm, mirror, _| {
            let class = vm.mirrored(mirror.into())?;
            Ok(Some(module_of(vm, class)?.into()))
        }),
        ("java/lang/Class", "protectionDomain" | "signers" | "classData") => Some(|_, _, field| Err(missing(field))),
        (MODULE, "name" | "loader") | ("java/lang/ClassLoader", "name" | "parent") => None,
        (MODULE, _) => Some(|_, module, field| if module.is_fixed() { Err(missing(field)) } else { Ok(None) }),
        (_, _) if field.class.extends("java/lang/ClassLoader") => Some(|_, _, field| Err(missing(field))),
        _ => None,
    }
}

fn missing(field: &Field) -> Stop {
    Stop::unsupported(format!("class loaders and modules beyond their names ({}.{})", field.class, field.info.name))
}

/// The one hollow instance of `class` that has this `key`. Its name is null for `None`.
fn hollow(vm: &mut Machine, class: &str, name: Option<&str>, (field, owner): (&str, Ref)) -> Step<Ref> {
    let class = vm.loader.load(class)?;
    let name = name.map_or(Ref::NULL, |name| vm.pooled_string(name));
    let object = vm.loader.fixed_reference_for(class, name.number().into());
    if vm.state.heap.find(object).is_none() {
        vm.state.heap.install(object, Rc::new(Object::instance(class)));
        vm.set_field(object, "name", name)?;
        // A built-in loader hides the `parent` of `ClassLoader` behind one of its own.
        let field = class.lineage().flat_map(Class::fields).filter(|found| *found.info.name == *field).last();
        vm.write_field(object, field.ok_or_else(|| Stop::unsupported(format!("this JDK's {class}")))?, owner.into())?;
    }
    Ok(object)
}

fn platform_loader(vm: &mut Machine) -> Step<Ref> {
    hollow(vm, PLATFORM_LOADER, Some("platform"), ("parent", Ref::NULL))
}

/// The name of the module of `class`, or `None` for the program's.
pub(super) fn module_name(vm: &Machine, class: &'static Class) -> Option<String> {
    let element = element_class(class);
    let owner = element.host.unwrap_or(element);
    let name = || vm.loader.class_path.jdk().module_of(owner.package()).map_or(BASE.into(), |name| name.to_string());
    (owner.origin != Origin::Program).then(name)
}

fn loader_of(vm: &mut Machine, class: &'static Class) -> Step<Ref> {
    match module_name(vm, class).as_deref() {
        None => vm.application_loader(),
        Some(BASE) => Ok(Ref::NULL),
        Some(module) => Err(Stop::unsupported(format!("the class loader of the module {module}"))),
    }
}

fn module_of(vm: &mut Machine, class: &'static Class) -> Step<Ref> {
    let loader = loader_of(vm, class)?;
    hollow(vm, MODULE, module_name(vm, class).as_deref(), ("loader", loader))
}

/// Only `java.base` is ever a named module here, and it opens nothing.
fn is_exported_or_open(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let (module, other) = (arguments[0].reference()?, arguments[2].reference()?);
    if vm.field(module, "name")?.reference()?.is_null() {
        return reply(true);
    }
    let dotted = vm.pinned_string(arguments[1], method)?;
    let (package, must_be_open) = (dotted.replace('.', "/"), vm.split(arguments[3])? != 0);
    let jdk = vm.loader.class_path.jdk();
    let is_member = !dotted.contains('/') && jdk.module_of(&package).as_deref() == Some(BASE);
    reply(is_member && (module == other || !must_be_open && jdk.exports(&package)))
}

impl Machine {
    pub(super) fn application_loader(&mut self) -> Step<Ref> {
        let parent = platform_loader(self)?;
        hollow(self, APPLICATION_LOADER, Some("app"), ("parent", parent))
    }

    /// `class`, if `loader` finds it by its name.
    pub(super) fn visible_to(&mut self, loader: Ref, class: &'static Class) -> Step<Option<&'static Class>> {
        let is_visible = match element_class(class).origin {
            Origin::Support => false,
            Origin::Program => loader == self.application_loader()?,
            Origin::Jdk => loader_of(self, class)?.is_null(),
        };
        Ok(is_visible.then_some(class))
    }
}
