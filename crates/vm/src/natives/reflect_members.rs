//! The `Field`, `Method` and `Constructor` objects of a class, and the order in which the program gets them.

use super::{Reply, Table, reply, unsupported};
use crate::link::{Class, Field, Method, Origin};
use crate::machine::Machine;
use crate::state::{Ref, Role, Value};
use crate::stop::{Step, Stop};
use beanproof_classes::{Access, FieldType, Metadata};
use beanproof_contract::ReasonCode;
use beanproof_lang::Primitive;

/// The flags that HotSpot reports.
const FIELD_MODIFIERS: u16 = 0x50DF;
const METHOD_MODIFIERS: u16 = 0x1DFF;
/// Every order of up to this many members is followed.
const MOST_PERMUTED: usize = 4;
const ORDER: &str = "the order in which reflection lists methods or constructors";

pub const NATIVES: Table = &[
    ("java/lang/Class.getDeclaredFields0", |vm, _, arguments| {
        let (class, is_listed) = listing(vm, arguments)?;
        let fields = class.fields().iter().enumerate().filter(|(_, field)| is_listed(field.info.access));
        members(vm, "java/lang/reflect/Field", fields, fill_field)
    }),
    ("java/lang/Class.getDeclaredMethods0", |vm, _, arguments| {
        executables(vm, arguments, "java/lang/reflect/Method", |name| !name.starts_with('<'))
    }),
    ("java/lang/Class.getDeclaredConstructors0", |vm, _, arguments| {
        executables(vm, arguments, "java/lang/reflect/Constructor", |name| name == "<init>")
    }),
    ("java/lang/Class.getRecordComponents0", record_components),
    ("java/lang/Class.copyMethods", choose_order),
    ("java/lang/Class.copyConstructors", choose_order),
    // The attributes behind these are not read from the class file.
    ("java/lang/reflect/Method.getParameterAnnotations", unsupported),
    ("java/lang/reflect/Method.getDefaultValue", unsupported),
    ("java/lang/reflect/Constructor.getParameterAnnotations", unsupported),
    ("java/lang/reflect/RecordComponent.getAnnotatedType", unsupported),
    ("java/lang/Class.getRawAnnotations", |vm, _, arguments| {
        let class = vm.mirrored(arguments[0])?;
        reply(annotations(vm, &class.file.metadata)?)
    }),
    // Its own natives have no model, so a path ends where an annotation is really there.
    ("java/lang/Class.getConstantPool", |vm, _, _| {
        let class = vm.loader.load("jdk/internal/reflect/ConstantPool")?;
        reply(vm.instantiate(class)?)
    }),
];

/// The class whose members are asked for, and which of them.
fn listing(vm: &mut Machine, arguments: &[Value]) -> Step<(&'static Class, impl Fn(Access) -> bool + use<>)> {
    let (class, is_public_only) = (vm.mirrored(arguments[0])?, vm.split(arguments[1])? != 0);
    if class.origin == Origin::Support && class.is_instance_class() && !(is_public_only && class.host.is_some()) {
        return Err(Stop::unsupported("the members of a class that the JVM makes"));
    }
    Ok((class, move |access: Access| !is_public_only || access.has(Access::PUBLIC)))
}

/// An array with one instance of `kind` for each item.
fn members<T>(
    vm: &mut Machine,
    kind: &str,
    items: impl Iterator<Item = T>,
    fill: impl Fn(&mut Machine, Ref, T) -> Step,
) -> Step<Reply> {
    let kind = vm.loader.load(kind)?;
    vm.initialize(kind)?;
    let make = |item| {
        let member = vm.allocate(kind);
        fill(vm, member, item).map(|()| member.into())
    };
    let members = items.map(make).collect::<Step<_>>()?;
    reply(vm.array_of_values(kind, members)?)
}

fn annotations(vm: &mut Machine, metadata: &Metadata) -> Step<Ref> {
    let Some(bytes) = &metadata.annotations else { return Ok(Ref::NULL) };
    let bytes = bytes.iter().map(|&byte| Value::Int((byte as i8).into())).collect();
    vm.array_of_values(vm.loader.primitive(Some(Primitive::Byte)), bytes)
}

fn fill_common(vm: &mut Machine, member: Ref, class: &'static Class, metadata: &Metadata) -> Step {
    let values = [vm.mirror(class)?, vm.name_or_null(&metadata.signature), annotations(vm, metadata)?];
    ["clazz", "signature", "annotations"]
        .into_iter()
        .zip(values)
        .try_for_each(|(to, value)| vm.set_field(member, to, value))
}

/// `None` is `void`.
fn mirror_of_type(vm: &mut Machine, field_type: Option<&FieldType>) -> Step<Ref> {
    let class = field_type.map_or(Ok(vm.loader.primitive(None)), |field_type| vm.loader.of_type(field_type))?;
    vm.mirror(class)
}

fn fill_name_and_type(vm: &mut Machine, member: Ref, name: &str, typed: (&str, Option<&FieldType>)) -> Step {
    let (name, mirror) = (vm.pooled_string(name), mirror_of_type(vm, typed.1)?);
    vm.set_field(member, "name", name)?;
    vm.set_field(member, typed.0, mirror)
}

fn fill_field(vm: &mut Machine, member: Ref, (index, field): (usize, &'static Field)) -> Step {
    let is_trusted = field.is_static() || field.class.file.record_components.is_some();
    vm.set_field(member, "trustedFinal", is_trusted && field.info.access.has(Access::FINAL))?;
    vm.set_field(member, "modifiers", i32::from(field.info.access.0 & FIELD_MODIFIERS))?;
    vm.set_field(member, "slot", index as i32)?;
    fill_name_and_type(vm, member, &field.info.name, ("type", Some(&field.field_type)))?;
    fill_common(vm, member, field.class, &field.info.metadata)
}

fn fill_executable(vm: &mut Machine, member: Ref, method: &'static Method) -> Step {
    let signature = method.signature()?;
    let parameters = signature.parameters.iter().map(|parameter| vm.loader.of_type(parameter));
    let parameters = parameters.collect::<Step<Vec<_>>>()?;
    let (parameters, exceptions) = (vm.mirrors(&parameters)?, vm.named_mirrors(&method.info.exceptions)?);
    vm.set_field(member, "parameterTypes", parameters)?;
    vm.set_field(member, "exceptionTypes", exceptions)?;
    vm.set_field(member, "modifiers", i32::from(method.info.access.0 & METHOD_MODIFIERS))?;
    vm.set_field(member, "slot", method.index as i32)?;
    if &*method.info.name != "<init>" {
        fill_name_and_type(vm, member, &method.info.name, ("returnType", signature.result.as_ref()))?;
    }
    fill_common(vm, member, method.class, &method.info.metadata)
}

fn executables(vm: &mut Machine, arguments: &[Value], kind: &str, is_of_kind: fn(&str) -> bool) -> Step<Reply> {
    let (class, is_listed) = listing(vm, arguments)?;
    let methods =
        class.methods().iter().filter(|method| is_of_kind(&method.info.name) && is_listed(method.info.access));
    members(vm, kind, methods, fill_executable)
}

fn record_components(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let class = vm.mirrored(arguments[0])?;
    let Some(components) = &class.file.record_components else { return reply(Ref::NULL) };
    let method_class = vm.loader.load("java/lang/reflect/Method")?;
    vm.initialize(method_class)?;
    members(vm, "java/lang/reflect/RecordComponent", components.iter(), |vm, member, component| {
        let getter = class.declared_method(&component.name, &format!("(){}", component.descriptor));
        let getter = getter.ok_or_else(|| Stop::unsupported("a record component without an accessor"))?;
        let accessor = vm.allocate(method_class);
        fill_executable(vm, accessor, getter)?;
        vm.set_field(member, "accessor", accessor)?;
        fill_name_and_type(vm, member, &component.name, ("type", getter.signature()?.result.as_ref()))?;
        fill_common(vm, member, class, &component.metadata)
    })
}

/// Runs before the JDK hands out a copy of its cached list. The first time, it puts that list in an arbitrary order.
fn choose_order(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let list = arguments[0].reference()?;
    let mut members = vm.elements(list)?;
    if members.len() < 2 || matches!(vm.state.heap.get(list)?.role, Role::Unordered) {
        return Ok(Reply::Decline);
    }
    if members.len() > MOST_PERMUTED {
        vm.meet_world(ORDER);
        vm.gap(ReasonCode::OutsideWorld, format!("the execution may depend on {ORDER}"));
    } else {
        let mut order = vm.world_index((1..=members.len() as i32).product(), ORDER)? as usize;
        for at in 0..members.len() as i32 {
            let remaining = members.len();
            vm.set_element(list, at.into(), members.remove(order % remaining))?;
            order /= remaining;
        }
    }
    vm.state.heap.get_mut(list)?.role = Role::Unordered;
    Ok(Reply::Decline)
}

impl Machine {
    /// The class and the position in it of what a `Field`, `Method` or `Constructor` stands for.
    fn reflected(&mut self, member: Value) -> Step<(&'static Class, usize)> {
        let member = self.non_null_argument(member)?;
        Ok((self.mirrored(self.field(member, "clazz")?)?, self.split(self.field(member, "slot")?)? as usize))
    }

    pub(super) fn reflected_field(&mut self, member: Value) -> Step<&'static Field> {
        self.reflected(member).map(|(class, index)| &class.fields()[index])
    }

    pub(super) fn reflected_method(&mut self, member: Value) -> Step<&'static Method> {
        self.reflected(member).map(|(class, index)| &class.methods()[index])
    }
}
