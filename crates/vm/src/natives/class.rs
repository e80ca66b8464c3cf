//! `java.lang.Class`: what a class is called, and how it relates to other classes.

use super::reflect_access::INVOKER;
use super::{Reply, Table, reply};
use crate::link::{Class, Method, Origin, Shape};
use crate::machine::Machine;
use crate::state::{Ref, Value};
use crate::stop::{Step, Stop};
use crate::text::Text;
use beanproof_classes::{Access, InnerClass, Name};
use beanproof_lang::Primitive;
use beanproof_term::Term;

/// `ACC_SUPER`, which is no modifier.
const SUPER: u16 = 0x0020;
const WRITTEN_FLAGS: u16 = 0x7FFF;
const VISIBILITY: u16 = Access::PUBLIC | Access::PRIVATE | Access::PROTECTED;
/// What follows `$$Lambda`: perhaps a counter, and then an address.
const LAMBDA_SUFFIX_LENGTHS: std::ops::RangeInclusive<i32> = 2..=40;

/// A native whose result depends on the class of its first argument.
macro_rules! of_class {
    (|$vm:pat_param, $class:ident| $result:expr) => {
        |vm, _, arguments| {
            let $class = vm.mirrored(arguments[0])?;
            let $vm = vm;
            let result = $result;
            reply(result)
        }
    };
}

pub const NATIVES: Table = &[
    ("java/lang/Class.desiredAssertionStatus", of_class!(|_, class| class.origin == Origin::Program)),
    ("java/lang/Class.getPrimitiveClass", |vm, method, arguments| {
        let keyword = vm.pinned_string(arguments[0], method)?;
        let class = vm.loader.primitive(Primitive::ALL.into_iter().find(|primitive| primitive.keyword() == keyword));
        reply(vm.mirror(class)?)
    }),
    ("java/lang/Class.forName0", for_name),
    ("java/lang/Class.initClassName", init_name),
    ("java/lang/Class.isInstance", |vm, _, arguments| {
        let (class, object) = (vm.mirrored(arguments[0])?, arguments[1].reference()?);
        reply(!object.is_null() && vm.class_of(object)?.is_subtype_of(class))
    }),
    ("java/lang/Class.isAssignableFrom", |vm, _, arguments| {
        reply(vm.mirrored(arguments[1])?.is_subtype_of(vm.mirrored(arguments[0])?))
    }),
    ("java/lang/Class.isInterface", of_class!(|_, class| class.is_interface())),
    ("java/lang/Class.isArray", of_class!(|_, class| class.component().is_some())),
    ("java/lang/Class.isPrimitive", of_class!(|_, class| matches!(class.shape, Shape::Primitive(_)))),
    ("java/lang/Class.isHidden", of_class!(|_, class| class.host.is_some())),
    ("java/lang/Class.isRecord0", of_class!(|_, class| class.file.record_components.is_some())),
    ("java/lang/Class.getModifiers", of_class!(|_, class| modifiers(class))),
    (
        "java/lang/Class.getSuperclass",
        of_class!(|vm, class| { vm.mirror_or_null(class.superclass.filter(|_| !class.is_interface()))? }),
    ),
    ("java/lang/Class.getInterfaces0", of_class!(|vm, class| vm.mirrors(&class.interfaces)?)),
    ("java/lang/Class.getGenericSignature0", of_class!(|vm, class| vm.name_or_null(&class.file.metadata.signature))),
    (
        "java/lang/Class.getSimpleBinaryName0",
        of_class!(|vm, class| { as_inner(class).map_or(Ref::NULL, |row| vm.name_or_null(&row.simple_name)) }),
    ),
    (
        "java/lang/Class.getDeclaringClass0",
        of_class!(|vm, class| {
            let outer = declaring_class(vm, class)?;
            vm.mirror_or_null(outer)?
        }),
    ),
    ("java/lang/Class.getEnclosingMethod0", of_class!(|vm, class| enclosing_method(vm, class)?)),
    (
        "java/lang/Class.getDeclaredClasses0",
        of_class!(|vm, class| {
            let members = class.file.inner_classes.iter().filter(|row| row.outer.as_ref() == Some(&class.name));
            vm.named_mirrors(members.map(|row| &row.inner))?
        }),
    ),
    (
        "java/lang/Class.getPermittedSubclasses0",
        of_class!(|vm, class| match &class.file.permitted_subclasses {
            Some(names) => vm.named_mirrors(names)?,
            None => Ref::NULL,
        }),
    ),
    (
        "java/lang/Class.getNestHost0",
        of_class!(|vm, class| {
            let host = nest_host(vm, class)?;
            vm.mirror(host)?
        }),
    ),
    ("java/lang/Class.getNestMembers0", of_class!(|vm, class| nest_members(vm, class)?)),
    (
        "java/lang/Class.getClassFileVersion0",
        of_class!(|_, class| match class.file.major_version {
            0 => return Err(Stop::unsupported(format!("the class file version of {class}"))),
            major => i32::from(major),
        }),
    ),
    ("java/lang/Class.getClassAccessFlagsRaw0", of_class!(|_, class| i32::from(class.file.access.0))),
    ("jdk/internal/reflect/Reflection.getClassAccessFlags", of_class!(|_, class| i32::from(class.file.access.0))),
    ("jdk/internal/reflect/Reflection.areNestMates", |vm, _, arguments| {
        let (one, other) = (vm.mirrored(arguments[0])?, vm.mirrored(arguments[1])?);
        reply(nest_host(vm, one)? == nest_host(vm, other)?)
    }),
    ("jdk/internal/reflect/Reflection.getCallerClass", |vm, _, _| {
        let callers = vm.state.stack.frames().skip(1).map(|frame| frame.method.class);
        let caller = callers.into_iter().find(|class| !is_reflection_machinery(class));
        reply(vm.mirror_or_null(caller)?)
    }),
];

/// Sets the fields of a new mirror that the JVM would set. Its loader and module are made when they are read.
pub fn fill_mirror(vm: &mut Machine, class: &'static Class) -> Step {
    let component = vm.mirror_or_null(class.component())?;
    vm.set_field(class.mirror, "componentType", component)?;
    if let Some(host) = class.host {
        // The JDK would take it from the name, which is arbitrary.
        let package = vm.pooled_string(&host.package().replace('/', "."));
        vm.set_field(class.mirror, "packageName", package)?;
    }
    Ok(())
}

fn is_reflection_machinery(class: &Class) -> bool {
    matches!(&*class.name, "java/lang/reflect/Method" | INVOKER) || class.name.starts_with("beanproof/Function")
}

/// The class at the bottom of an array class, or the class itself.
pub(super) fn element_class(class: &'static Class) -> &'static Class {
    std::iter::successors(Some(class), |class| class.component()).last().unwrap_or(class)
}

fn for_name(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let (name, loader) = (vm.pinned_string(arguments[0], method)?, arguments[2].reference()?);
    let internal = name.replace('.', "/");
    let found = if name.contains('/') { None } else { vm.loader.find(&internal)? };
    let Some(class) = found.map(|class| vm.visible_to(loader, class)).transpose()?.flatten() else {
        // The application's loader words the message, unless the JVM gives up before it asks.
        let is_plain = !loader.is_null() && !name.is_empty() && !name.contains(['/', '[', ';']);
        let exception = "java/lang/ClassNotFoundException";
        return Err(if is_plain { vm.raise(exception, &name) } else { vm.raise_with_any_message(exception) });
    };
    if class.is_instance_class() && vm.split(arguments[1])? != 0 {
        vm.initialize(class)?;
    }
    reply(vm.mirror(class)?)
}

fn init_name(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let class = vm.mirrored(arguments[0])?;
    let name = match element_class(class).host {
        Some(_) if !class.is_instance_class() => return Err(Stop::unsupported("the name of an array of lambdas")),
        Some(host) => {
            vm.meet_world("the name of a lambda's class");
            let suffix = Text::variable(vm.fresh_id(), LAMBDA_SUFFIX_LENGTHS);
            let name = vm.string_of_text(Text::of(&format!("{host}$$Lambda")).concat(suffix));
            vm.state.heap.get_mut(name)?.shared_if = Some(Term::bool(true));
            name
        }
        None if element_class(class).origin == Origin::Support => {
            return Err(Stop::unsupported("the name of a class that is internal to the JVM"));
        }
        None => vm.pooled_string(&class.to_string()),
    };
    vm.set_field(arguments[0].reference()?, "name", name)?;
    reply(name)
}

/// The row that describes `class` itself in its `InnerClasses` attribute.
fn as_inner(class: &Class) -> Option<&InnerClass> {
    class.file.inner_classes.iter().find(|row| row.inner == class.name)
}

fn modifiers(class: &'static Class) -> i32 {
    let element = element_class(class);
    let declared = as_inner(element).map_or(element.file.access, |row| row.access).0 & WRITTEN_FLAGS & !SUPER;
    i32::from(if class == element { declared } else { declared & VISIBILITY | Access::ABSTRACT | Access::FINAL })
}

fn declaring_class(vm: &mut Machine, class: &'static Class) -> Step<Option<&'static Class>> {
    let Some(outer) = as_inner(class).and_then(|row| row.outer.as_ref()) else { return Ok(None) };
    let outer = vm.loader.load(outer)?;
    if !outer.file.inner_classes.iter().any(|row| row.inner == class.name) {
        let message = format!("{outer} and {class} disagree on their InnerClasses attribute");
        return Err(Stop::linkage("IncompatibleClassChangeError", message));
    }
    Ok(Some(outer))
}

fn enclosing_method(vm: &mut Machine, class: &'static Class) -> Step<Ref> {
    let Some(enclosing) = &class.file.enclosing_method else { return Ok(Ref::NULL) };
    let (outer, object) = (vm.loader.load(&enclosing.class)?, vm.loader.load("java/lang/Object")?);
    let (name, descriptor) = enclosing.method.clone().unzip();
    let parts = [vm.mirror(outer)?, vm.name_or_null(&name), vm.name_or_null(&descriptor)];
    vm.array_of_values(object, parts.map(Value::Ref).into())
}

fn nest_host(vm: &mut Machine, class: &'static Class) -> Step<&'static Class> {
    vm.loader.nest_host(class.host.unwrap_or(class))
}

fn nest_members(vm: &mut Machine, class: &'static Class) -> Step<Ref> {
    let host = nest_host(vm, class)?;
    let mut members = vec![host];
    for name in &host.file.nest_members {
        if let Some(member) = vm.loader.find(name)?
            && nest_host(vm, member)? == host
        {
            members.push(member);
        }
    }
    vm.mirrors(&members)
}

impl Machine {
    pub(super) fn mirror_or_null(&mut self, class: Option<&'static Class>) -> Step<Ref> {
        class.map_or(Ok(Ref::NULL), |class| self.mirror(class))
    }

    /// A new `Class[]`.
    pub(super) fn mirrors(&mut self, classes: &[&'static Class]) -> Step<Ref> {
        let mirrors = classes.iter().map(|class| self.mirror(class).map(Value::Ref)).collect::<Step<_>>()?;
        let component = self.loader.load("java/lang/Class")?;
        self.array_of_values(component, mirrors)
    }

    pub(super) fn named_mirrors<'a>(&mut self, names: impl IntoIterator<Item = &'a Name>) -> Step<Ref> {
        let classes = names.into_iter().map(|name| self.loader.load(name)).collect::<Step<Vec<_>>>()?;
        self.mirrors(&classes)
    }

    pub(super) fn name_or_null(&mut self, name: &Option<Name>) -> Ref {
        name.as_ref().map_or(Ref::NULL, |name| self.pooled_string(name))
    }
}
